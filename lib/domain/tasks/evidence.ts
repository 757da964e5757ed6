import { wasAllowed } from '../changes/file-change'
import type { TapeEvent } from '../tape/events'

export const TEST_OUTCOMES = ['passed', 'failed', 'unknown'] as const

/** Whether an event shows work on a task: a permitted change, or a command that does more than read. */
export function isEvidence(event: TapeEvent): boolean {
  switch (event.event_type) {
    case 'diff_applied':
    case 'command_allowed':
    case 'call_watched':
      return true
    case 'diff_policy_scope':
      // A patch's permit would count its commit twice.
      return event.details.operation !== 'apply_diff'
    case 'changes_reported':
      return event.details.files.some(({ attribution }) => wasAllowed(attribution))
    default:
      return false
  }
}

/** Whether an event says that a command among the evidence has failed. */
export function isFailedEvidence(event: TapeEvent): event is TapeEvent<'command_finished'> {
  return (
    event.event_type === 'command_finished' &&
    event.details.kind === 'permitted' &&
    event.details.exit_code !== 0
  )
}
