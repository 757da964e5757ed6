import { CirclePause } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { NewerThanRead } from '@/components/plan/bar/status'
import { Overlaps } from '@/components/plan/overlaps'
import { RequestList } from '@/components/requests/request-list'
import { WatchedNotice } from '@/components/trial/watched-notice'
import type { Tone } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import type { Run } from '@/lib/contracts/resources/run'
import type { ReturnReason } from '@/lib/domain/phase/table'
import { AfterActNotice } from './after-act-notice'
import { useRevisionOnScreen } from './revision-on-screen'
import { SwapNotice } from './swap-notice'

/** A handoff and a new revision need no notice, since the plan itself shows them. */
const TONES: Record<Exclude<ReturnReason, 'handoff' | 'new_revision'>, Tone> = {
  completed: 'success',
  failed: 'danger',
  problem: 'warning',
  new_requirement: 'warning',
  revoked: 'neutral',
  mode_changed: 'neutral',
  expired: 'neutral',
}

interface RunNoticesProps {
  run: Run
  tab: string
  onTab: (tab: 'plan' | 'changes') => void
}

/** What a reader should know before the plan: why the run is back in Plan, or what holds it up. */
export function RunNotices({ run, tab, onTab }: RunNoticesProps): ReactElement {
  const t = useTranslations('run')
  const { revision, lastRead, show } = useRevisionOnScreen()
  const reason = run.phase === 'plan' ? run.return_reason : null
  return (
    <div className="mt-4 space-y-2 empty:hidden">
      {lastRead !== null && tab !== 'plan' && (
        <NewerThanRead
          lastRead={lastRead}
          onCompare={() => {
            show(revision, lastRead)
            onTab('plan')
          }}
        />
      )}
      {run.project.archived && <Callout tone="neutral">{t('archived')}</Callout>}
      <WatchedNotice project={run.project} />
      <SwapNotice run={run} />
      <RequestList run={run} />
      <Overlaps run={run} />
      {reason && reason !== 'handoff' && reason !== 'new_revision' && (
        <Callout tone={TONES[reason]}>
          <strong className="mr-2 font-medium">{t('returned.title')}</strong>{' '}
          {reason === 'revoked' && run.ending ? (
            <Revealed text={t('returned.revokedBy', { name: run.ending.by })} />
          ) : (
            t(`returned.${reason}`)
          )}{' '}
          {run.ending?.reason && (
            <q className="wrap-anywhere mt-0.5 line-clamp-6 whitespace-pre-line">
              <Revealed text={run.ending.reason} />
            </q>
          )}
        </Callout>
      )}
      <AfterActNotice run={run} />
      {run.act?.delivered === false && (
        <Callout tone="neutral" icon={CirclePause}>
          {t('idle')}
        </Callout>
      )}
      {run.stuck && <Callout tone="danger">{t('stuck', { count: run.handoff_count })}</Callout>}
      {run.open_drift_count > 0 && (
        <Callout
          tone="danger"
          action={
            <Button size="sm" onClick={() => onTab('changes')}>
              {t('seeChanges')}
            </Button>
          }
        >
          {t('drift', { count: run.open_drift_count })}
        </Callout>
      )}
    </div>
  )
}
