import type { Language, Localized } from './language'

export const ERROR_CODES = [
  'invalid_request',
  'unknown_mode',
  'unauthorized',
  'not_found',
  'method_not_allowed',
  'forbidden',
  'mode_violation',
  'act_required',
  'protected_path',
  'scope_violation',
  'blocked_command',
  'needs_approval',
  'no_plan',
  'plan_incomplete',
  'stale_revision',
  'handoff_open',
  'wrong_phase',
  'invalid_transition',
  'diff_required',
  'drift_unresolved',
  'no_repository',
  'already_exists',
  'last_admin',
  'patch_invalid',
  'patch_conflict',
  'not_a_design_problem',
  'vague_suggestion',
  'too_large',
  'rate_limited',
  'unavailable',
  'internal',
] as const
export type ErrorCode = (typeof ERROR_CODES)[number]

export type ErrorDetails = Record<string, unknown>

/** A message in each language. `usual` is the one for a caller whose language is unknown, and is English by default. */
export type Translations = Localized & { readonly usual?: Language }

// Next loads a module once for each bundle, so `instanceof` cannot be trusted across them.
const BRAND = Symbol.for('actgate.error')

/** A failure that the caller can understand and act on. It knows nothing of HTTP. */
export class ActgateError extends Error {
  readonly [BRAND] = true
  readonly code: ErrorCode
  readonly details: ErrorDetails | undefined
  readonly translations: Translations | undefined

  constructor(code: ErrorCode, message: string | Translations, details?: ErrorDetails) {
    super(usualWords(message))
    this.translations = typeof message === 'string' ? undefined : message
    this.name = 'ActgateError'
    this.code = code
    this.details = details
  }
}

export function usualWords(message: string | Translations): string {
  return typeof message === 'string' ? message : message[message.usual ?? 'en']
}

export function isActgateError(error: unknown): error is ActgateError {
  return error instanceof Error && BRAND in error
}
