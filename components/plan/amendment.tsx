'use client'

import { FilePlus2, type LucideIcon, MessageSquarePlus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { QueryFallback } from '@/components/ui/query-fallback'
import type { Act, Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { requestedPaths } from '@/lib/domain/paths/closed'
import { Words } from './comments/comment'
import { PathChanges } from './compare/path-changes'
import { TextChanges } from './compare/text-changes'
import { useEarlierAct, useRevision } from './use-revision'

interface AdditionProps {
  icon: LucideIcon
  title: string
  text: string
  children: ReactNode
}

function Addition({ icon: Icon, title, text, children }: AdditionProps): ReactElement {
  return (
    <section aria-label={title} className="space-y-2 border-b p-4">
      <h3 className="flex items-center gap-2 font-semibold text-info">
        <Icon aria-hidden className="size-4" />
        {title}
      </h3>
      <Words text={text} />
      {children}
    </section>
  )
}

function SinceAct({ run, revision, act }: { run: Run; revision: Revision; act: Act }): ReactElement {
  const t = useTranslations('plan.amendment')
  const approved = useRevision(run, act.revision)
  return (
    <>
      <p className="pt-1 text-muted text-xs">{t('since', { revision: act.revision })}</p>
      <PathChanges run={run} before={act.files} after={requestedPaths(revision)} />
      {approved.data ? (
        <TextChanges before={approved.data.markdown} after={revision.markdown} />
      ) : (
        <QueryFallback query={approved} lines={1} />
      )}
    </>
  )
}

/** Actgate wrote this revision's text itself, so the sentence and the new paths are all that differs. */
function FollowUp({
  run,
  revision,
  act,
}: {
  run: Run
  revision: Revision
  act: Act | undefined
}): ReactElement {
  const t = useTranslations('plan.followUp')
  const paths = requestedPaths(revision)
  const hasNewPaths = paths.some((path) => !act?.files.includes(path))
  return (
    <Addition icon={MessageSquarePlus} title={t('title')} text={revision.follow_up ?? ''}>
      {act &&
        (hasNewPaths ? (
          <PathChanges run={run} before={act.files} after={paths} />
        ) : (
          <p className="text-muted text-xs">{t('samePaths', { revision: act.revision })}</p>
        ))}
    </Addition>
  )
}

/** Why more paths are wanted, and all that differs from what was last approved. */
export function Amendment({ run, revision }: { run: Run; revision: Revision }): ReactElement | null {
  const t = useTranslations('plan.amendment')
  const act = useEarlierAct(run, revision.revision)
  if (revision.amendment_reason === null)
    return revision.follow_up ? <FollowUp {...{ run, revision, act }} /> : null
  return (
    <Addition icon={FilePlus2} title={t('title')} text={revision.amendment_reason}>
      {act ? (
        <SinceAct run={run} revision={revision} act={act} />
      ) : (
        <p className="text-muted">{t('nothingApproved')}</p>
      )}
    </Addition>
  )
}
