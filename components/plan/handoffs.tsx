'use client'

import { Undo2 } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { deferred } from '@/components/ui/deferred'
import { useOpenDialog } from '@/components/ui/dialog-host'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { Handoff } from '@/lib/contracts/resources/handoff'
import type { Run } from '@/lib/contracts/resources/run'
import { Words } from './comments/comment'

const DismissDialog = deferred(() => import('./dismiss-dialog'))

interface HandoffsProps {
  run: Run
  revision: number
  onCompare?: (from: number, to: number) => void
}

function HandoffCard({
  run,
  handoff,
  onCompare,
}: Omit<HandoffsProps, 'revision'> & { handoff: Handoff }): ReactElement {
  const t = useTranslations('plan.handoff')
  const canReview = useCan('review')
  const openDialog = useOpenDialog()
  const { feedback_from_execute: feedback, answered_by_revision: answer } = handoff
  return (
    <section
      aria-label={t('title', { revision: handoff.revision })}
      className="space-y-3 border-b bg-handoff-soft/40 p-4 first:rounded-t-[inherit]"
    >
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="flex items-center gap-2 font-semibold text-handoff">
          <Undo2 aria-hidden className="size-4" />
          {t('title', { revision: handoff.revision })}
        </h3>
        {handoff.open && <Badge tone="special">{t('open')}</Badge>}
        {answer && <Badge tone="success">{t('answered', { revision: answer })}</Badge>}
        {feedback.category && (
          <Badge className="font-mono">
            <Revealed text={feedback.category} />
          </Badge>
        )}
        <div className="ml-auto">
          {handoff.open && canReview && (
            <Button
              size="sm"
              aria-haspopup="dialog"
              onClick={() => openDialog((close) => <DismissDialog runId={run.id} onClose={close} />)}
            >
              {t('dismiss')}
            </Button>
          )}
          {answer && onCompare && (
            <Button size="sm" onClick={() => onCompare(handoff.revision, answer)}>
              {t('seeAnswer')}
            </Button>
          )}
        </div>
      </div>
      <div className="grid @2xl:grid-cols-2 grid-cols-1 gap-x-8 gap-y-3">
        <div className="space-y-1">
          <p className="font-medium">
            <Revealed text={feedback.trigger_reason} />
          </p>
          <Words text={feedback.problem_details} />
          {feedback.execution_output_dir && (
            <p className="wrap-anywhere text-muted text-xs">
              <Revealed text={t('output', { folder: feedback.execution_output_dir })} />
            </p>
          )}
        </div>
        <div className="space-y-1">
          <h4 className="font-medium">{t('suggestions')}</h4>
          <ol className="list-decimal space-y-1 pl-5 marker:text-muted">
            {[...new Set(feedback.modification_suggestions)].map((suggestion) => (
              <li key={suggestion}>
                <Words text={suggestion} />
              </li>
            ))}
          </ol>
        </div>
      </div>
      {handoff.dismissed_by && (
        <div className="border-t pt-3">
          <Words
            text={t('dismissed', { name: handoff.dismissed_by, reason: handoff.dismissal_reason ?? '' })}
          />
        </div>
      )}
    </section>
  )
}

/** The handoff that a revision answers, and the run's current one, which stays until the next Act. */
export function Handoffs({ run, revision, onCompare }: HandoffsProps): ReactElement[] {
  const query = useOperation('listHandoffs', { id: run.id }, { enabled: run.handoff_count > 0 })
  const handoffs = query.data?.handoffs ?? []
  const current = run.feedback_from_execute && handoffs.at(-1)
  return handoffs
    .filter(
      (handoff) =>
        handoff.answered_by_revision === revision || (handoff === current && handoff.revision <= revision),
    )
    .map((handoff) => <HandoffCard key={handoff.id} run={run} handoff={handoff} onCompare={onCompare} />)
}
