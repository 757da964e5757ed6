import { CirclePause } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Overlaps } from '@/components/plan/overlaps'
import { RequestList } from '@/components/requests/request-list'
import type { Tone } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import type { Run } from '@/lib/contracts/resources/run'
import type { ReturnReason } from '@/lib/domain/phase/table'
import { AfterActNotice } from './after-act-notice'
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

/** What a reader should know before the plan: why the run is back in Plan, or what holds it up. */
export function RunNotices({ run, onSeeChanges }: { run: Run; onSeeChanges: () => void }): ReactElement {
  const t = useTranslations('run')
  const reason = run.phase === 'plan' ? run.return_reason : null
  return (
    <div className="mt-4 space-y-2 empty:hidden">
      <SwapNotice run={run} />
      <RequestList run={run} />
      <Overlaps run={run} />
      {reason && reason !== 'handoff' && reason !== 'new_revision' && (
        <Callout tone={TONES[reason]}>
          <strong className="mr-2 font-medium">{t('returned.title')}</strong> {t(`returned.${reason}`)}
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
            <Button size="sm" onClick={onSeeChanges}>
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
