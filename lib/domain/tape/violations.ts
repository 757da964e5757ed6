import type { EventType } from './events'

const VIOLATION_TYPES: readonly EventType[] = [
  'mode_diff_denied',
  'phase_diff_denied',
  'scope_diff_denied',
  'command_blocked',
  'approval_required',
  'drift_detected',
]

export function isViolation(event: { event_type: EventType }): boolean {
  return VIOLATION_TYPES.includes(event.event_type)
}
