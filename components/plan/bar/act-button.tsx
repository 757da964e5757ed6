import { Play, Square } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { MouseEvent, ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { useDebounced } from '@/lib/client/use-debounced'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { settledAct } from './readiness'
import type { ReviewAction } from './use-review-actions'

/** After a live update, a click that was already on its way must not approve. */
const SETTLES_AFTER_MS = 700

interface ActButtonProps {
  run: Run
  /** The id of the text that says why Act is or is not possible. */
  statusId: string
  isPossible: boolean
  pending: ReviewAction | null
  onPress: (verdict: ReviewAction, event: MouseEvent) => void
}

/** Act has a place of its own, which stays taken during an Act, so that neither Act nor Stop appears where the other was. */
export function ActButton({ run, statusId, isPossible, pending, onPress }: ActButtonProps): ReactElement {
  const t = useTranslations('plan.bar')
  const canReview = useCan('review')
  const isActing = settledAct(run) !== null
  const state = `${run.phase} ${run.last_act?.id}`
  const isSettled = useDebounced(state, SETTLES_AFTER_MS) === state
  return (
    <>
      {isActing && canReview && (
        <Button
          variant="danger"
          disabled={pending !== null}
          pending={pending === 'stop'}
          onClick={(event) => onPress('stop', event)}
          className="@xl:min-w-20"
        >
          {pending !== 'stop' && <Square aria-hidden className="size-3! fill-current" />}
          {t('stop')}
        </Button>
      )}
      <div data-approval className="grid @xl:w-24 w-20 shrink-0">
        {isActing ? (
          <span className="grid h-8 pointer-coarse:h-10 place-items-center rounded-md bg-success-soft font-medium text-success">
            {t('acting')}
          </span>
        ) : (
          <Button
            variant="primary"
            aria-describedby={statusId}
            disabled={!isPossible || !isSettled || pending !== null}
            pending={pending === 'act'}
            onClick={(event) => onPress('act', event)}
            className="font-semibold"
          >
            {pending !== 'act' && <Play aria-hidden className="size-3! fill-current" />}
            {t('act')}
          </Button>
        )}
      </div>
    </>
  )
}
