/** A refusal by the gate, or a change that got through. */
export const VIOLATION_KINDS = ['blocked', 'drift'] as const
export type ViolationKind = (typeof VIOLATION_KINDS)[number]

export const DRIFT_CODE = 'drift_detected'

/** A try before an Act is harmless: it changed nothing, and the agent went on to plan. */
export const EARLY_TRY_CODE = 'act_required'

export const VIOLATION_CODES = [
  'mode_violation',
  'act_required',
  'protected_path',
  'scope_violation',
  'blocked_command',
  'needs_approval',
  DRIFT_CODE,
] as const
export type ViolationCode = (typeof VIOLATION_CODES)[number]

export function kindOf(code: string): ViolationKind {
  return code === DRIFT_CODE ? 'drift' : 'blocked'
}
