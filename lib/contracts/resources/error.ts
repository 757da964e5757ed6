import { z } from 'zod'
import { ERROR_CODES, type ErrorCode } from '@/lib/domain/errors'

export const errorSchema = z.object({
  code: z.enum(ERROR_CODES),
  message: z.string(),
  details: z.record(z.string(), z.unknown()).optional(),
})
export type WireError = z.infer<typeof errorSchema>

export const errorBodySchema = z.object({ error: errorSchema }).meta({ id: 'Error' })

/** A server action's answer. Next hides the message of a thrown error, so refusals travel as values. */
export type Result<Answer> = { ok: true; data: Answer } | { ok: false; error: WireError }

export const HTTP_STATUS: Record<ErrorCode, number> = {
  invalid_request: 400,
  unknown_mode: 400,
  unauthorized: 401,
  forbidden: 403,
  mode_violation: 403,
  act_required: 403,
  protected_path: 403,
  scope_violation: 403,
  blocked_command: 403,
  needs_approval: 403,
  not_found: 404,
  method_not_allowed: 405,
  no_plan: 409,
  plan_incomplete: 409,
  stale_revision: 409,
  handoff_open: 409,
  wrong_phase: 409,
  invalid_transition: 409,
  diff_required: 409,
  drift_unresolved: 409,
  no_repository: 409,
  already_exists: 409,
  last_admin: 409,
  too_large: 413,
  patch_invalid: 422,
  patch_conflict: 422,
  not_a_design_problem: 422,
  vague_suggestion: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
}
