'use client'

import { Check, ChevronRight } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Button } from '@/components/ui/button'
import { QueryFallback } from '@/components/ui/query-fallback'
import { RelativeTime } from '@/components/ui/time'
import { usePagedOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { Violation, ViolationGroup } from '@/lib/contracts/resources/audit'
import { EARLY_TRY_CODE } from '@/lib/domain/audit/kinds'
import { dayOf } from '@/lib/domain/audit/period'
import { EventLink } from '../event-link'
import { LoadMore } from '../load-more'
import { useViolationQuery } from '../use-filters'
import { AllowButton } from './allow-button'
import { Attempt } from './attempt'
import { CodeBadge } from './code-badge'
import { ReviewButton } from './review-button'

function ReviewLine({ review }: { review: NonNullable<Violation['review']> }): ReactElement {
  const t = useTranslations('audit')
  return (
    <p className="flex min-w-0 gap-1 text-xs/5">
      <Check aria-hidden className="mt-0.75 size-3.5 shrink-0 text-success" />
      <span className="wrap-anywhere">
        <span className="text-success">{t('reviewedBy', { name: review.reviewer.name })}</span>{' '}
        {review.note && (
          <q className="text-muted">
            <Revealed text={review.note} />
          </q>
        )}
      </span>
    </p>
  )
}

function Repeats({ group }: { group: ViolationGroup }): ReactElement {
  const t = useTranslations('audit')
  const format = useFormatter()
  const { reviewed } = useViolationQuery()
  const day = dayOf(group.first_at)
  const query = usePagedOperation(
    'listViolations',
    { group: group.id, from: day, to: day, reviewed, limit: 10 },
    'cursor',
  )
  const repeats = query.data?.pages.flatMap((page) => page.violations)
  if (!repeats) return <QueryFallback query={query} lines={2} />
  return (
    <div className="mt-2 rounded-md border">
      <ul className="divide-y">
        {repeats.map((repeat) => (
          <li key={repeat.seq} className="flex min-h-9 flex-wrap items-center gap-x-3 px-3 py-1 text-xs/6">
            <EventLink to={repeat}>{t('event', { seq: String(repeat.seq) })}</EventLink>
            <time dateTime={repeat.timestamp} className="mr-auto text-muted tabular-nums">
              {format.dateTime(new Date(repeat.timestamp), { timeStyle: 'medium' })}
            </time>
            {repeat.review && <ReviewLine review={repeat.review} />}
            {!repeat.review && repeat.code !== EARLY_TRY_CODE && <ReviewButton violation={repeat} />}
          </li>
        ))}
      </ul>
      <LoadMore query={query} />
    </div>
  )
}

export function GroupRow({ group }: { group: ViolationGroup }): ReactElement {
  const t = useTranslations('audit')
  const canAdminister = useCan('administer')
  const [open, setOpen] = useState(false)
  const { newest, count, unreviewed, proposed_rule: rule } = group
  return (
    <li className="px-4 py-2.5">
      <div className="flex flex-wrap items-start gap-x-3 gap-y-1.5">
        <div className="min-w-0 flex-1 basis-72">
          <p className="wrap-anywhere line-clamp-3 leading-6">
            <CodeBadge code={newest.code} />
            <Attempt violation={newest} />
          </p>
          <p className="wrap-anywhere mt-0.5 text-muted text-xs/5">
            <bdi title={newest.actor.email ?? undefined}>{newest.actor.name}</bdi> ·{' '}
            <bdi>{newest.project.name}</bdi> · {newest.mode_id} · <RelativeTime value={newest.timestamp} />
          </p>
          <EventLink to={newest} className="link block w-fit max-w-full truncate text-xs/6">
            <Revealed text={newest.run_title} /> #{newest.seq}
          </EventLink>
          {unreviewed === 0 && newest.review && <ReviewLine review={newest.review} />}
        </div>
        <div className="flex flex-wrap items-center gap-1.5">
          {count > 1 && (
            <Button variant="ghost" size="sm" aria-expanded={open} onClick={() => setOpen(!open)}>
              <ChevronRight aria-hidden className={open ? 'rotate-90' : undefined} />
              {t('times', { count })}
            </Button>
          )}
          {canAdminister && rule && <AllowButton rule={rule} violation={newest} />}
          {unreviewed > 0 && newest.code !== EARLY_TRY_CODE && (
            <ReviewButton violation={newest} repeats={unreviewed} />
          )}
        </div>
      </div>
      {open && <Repeats group={group} />}
    </li>
  )
}
