import { CircleCheck, FileClock } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { RelativeTime } from '@/components/ui/time'
import type { Act } from '@/lib/contracts/resources/plan'
import { approverNames } from '@/lib/domain/approvals/names'

export function Approved({ act }: { act: Act }): ReactElement {
  const t = useTranslations('plan.bar')
  return (
    <span className="flex flex-wrap items-center gap-x-1.5">
      <CircleCheck aria-hidden className="size-4 text-act" />
      <span className="font-medium text-act text-sm">
        <Revealed
          text={t('approved', { revision: act.revision, name: approverNames(act).join(', '), via: act.via })}
        />
      </span>
      <RelativeTime value={act.created_at} />
    </span>
  )
}

interface NewerRevisionProps {
  newest: number
  onRead: () => void
  onCompare?: () => void
}

/** Announces a newer revision. The notice is in the pinned bar, so it is seen at once and does not shift the plan's text. */
export function NewerRevision({ newest, onRead, onCompare }: NewerRevisionProps): ReactElement {
  const t = useTranslations('plan.bar')
  return (
    <Callout
      role="alert"
      icon={FileClock}
      title={t('newer', { revision: newest })}
      className="py-2"
      action={
        <div className="flex gap-2">
          {onCompare && (
            <Button size="sm" onClick={onCompare}>
              {t('seeChanges')}
            </Button>
          )}
          <Button size="sm" onClick={onRead}>
            {t('read', { revision: newest })}
          </Button>
        </div>
      }
    />
  )
}

export function NewerThanRead({
  lastRead,
  onCompare,
}: {
  lastRead: number
  onCompare?: () => void
}): ReactElement {
  const t = useTranslations('plan.bar')
  return (
    <Callout
      role="status"
      icon={FileClock}
      title={t('newerThanRead', { revision: lastRead })}
      className="py-2"
      action={
        onCompare && (
          <Button size="sm" onClick={onCompare}>
            {t('seeChanges')}
          </Button>
        )
      }
    />
  )
}
