import type { RunEventType, TapeEvent } from './events'

/** What a tape can be filtered by. */
export const EVENT_KINDS = [
  'plans',
  'violations',
  'changes',
  'commands',
  'tasks',
  'messages',
  'reads',
] as const
export type EventKind = (typeof EVENT_KINDS)[number]

const KINDS: Record<RunEventType, EventKind> = {
  mode_resolved: 'plans',
  execution_start: 'plans',
  title_changed: 'plans',
  run_swapped: 'plans',
  run_closed: 'plans',
  run_reopened: 'plans',
  conversation_ended: 'messages',
  stopped_after_act: 'plans',
  plan_submitted: 'plans',
  plan_edited: 'plans',
  review_submitted: 'plans',
  review_requested: 'plans',
  approval_given: 'plans',
  act_approved: 'plans',
  act_refused: 'plans',
  returned_to_plan: 'plans',
  handoff_requested: 'plans',
  handoff_dismissed: 'plans',
  violation_reviewed: 'plans',
  text_erased: 'plans',
  request_made: 'plans',
  request_answered: 'plans',

  mode_diff_denied: 'violations',
  phase_diff_denied: 'violations',
  scope_diff_denied: 'violations',
  command_blocked: 'violations',
  approval_required: 'violations',
  drift_detected: 'violations',

  diff_policy_scope: 'changes',
  call_watched: 'changes',
  diff_applied: 'changes',
  diff_rejected: 'changes',
  changes_reported: 'changes',
  drift_closed: 'changes',
  unattributed_closed: 'changes',
  changes_returned: 'changes',
  changes_undone: 'changes',
  changes_reviewed: 'changes',
  changes_claimed: 'changes',
  branch_changed: 'changes',
  branch_checked: 'changes',

  command_allowed: 'commands',
  command_sandboxed: 'commands',
  command_finished: 'commands',
  hook_refused: 'commands',
  tool_read: 'reads',

  task_added: 'tasks',
  task_updated: 'tasks',
  result_reported: 'tasks',
  result_refused: 'tasks',

  message_received: 'messages',
  reply_recorded: 'messages',
}

const COMMAND_TYPES: RunEventType[] = [
  'tool_read',
  'command_allowed',
  'command_sandboxed',
  'command_finished',
  'hook_refused',
  'command_blocked',
  'approval_required',
  'request_made',
  'request_answered',
  'diff_policy_scope',
  'call_watched',
  'mode_diff_denied',
  'phase_diff_denied',
  'scope_diff_denied',
]

/** The types that an event of this kind may have. */
export function typesOfKind(kind: EventKind): RunEventType[] {
  const types = Object.keys(KINDS) as RunEventType[]
  return kind === 'commands' ? COMMAND_TYPES : types.filter((type) => KINDS[type] === kind)
}

/**
 * Whether an event of one of the `typesOfKind` belongs to that kind. A gate decision is among `commands` only if it has a
 * command.
 */
export function isOfKind(event: TapeEvent, kind: EventKind): boolean {
  return kind !== 'commands' || KINDS[event.event_type as RunEventType] === kind || 'command' in event.details
}

/** The events that an agent is told of: verdicts, answers, messages, handoffs and changes of phase. */
export const AGENT_EVENT_TYPES: RunEventType[] = [
  'act_approved',
  'review_submitted',
  'plan_edited',
  'message_received',
  'handoff_requested',
  'handoff_dismissed',
  'returned_to_plan',
  'mode_resolved',
  'request_answered',
  'stopped_after_act',
  'run_closed',
]
