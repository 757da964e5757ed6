import type { SignInProblem } from '@/lib/contracts/sign-in'
import { type ErrorCode, isActgateError } from '@/lib/domain/errors'
import { log } from '@/lib/infra/log'

const PROBLEM_BY_CODE: Partial<Record<ErrorCode, SignInProblem>> = {
  unauthorized: 'wrongCredentials',
  rate_limited: 'tooManyAttempts',
  forbidden: 'passwordsOff',
  not_found: 'linkSpent',
}

const PROBLEM_BY_FIELD: Record<string, SignInProblem> = {
  email: 'invalidEmail',
  password: 'invalidPassword',
  name: 'invalidName',
}

export function formText(form: FormData, field: string): string {
  const value = form.get(field)
  return typeof value === 'string' ? value : ''
}

/** The page words the problem itself, in the reader's language. */
export function problemOf(error: unknown): SignInProblem {
  const known =
    isActgateError(error) && (PROBLEM_BY_CODE[error.code] ?? PROBLEM_BY_FIELD[String(error.details?.field)])
  if (known) return known
  log.error({ err: error }, 'Signing in failed')
  return 'unavailable'
}
