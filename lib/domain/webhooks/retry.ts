export const DELIVERY_STATUSES = ['pending', 'delivered', 'failed'] as const
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number]

export const ATTEMPT_ERRORS = [
  'refused',
  'closed',
  'unknown_host',
  'unreachable',
  'tls',
  'timeout',
  'redirect',
  'interrupted',
] as const
export type AttemptError = (typeof ATTEMPT_ERRORS)[number]

const MINUTE = 60
const HOUR = 60 * MINUTE
/** The pause after each failed attempt. */
const PAUSES_SECONDS = [5, 30, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE, 2 * HOUR, 6 * HOUR, 15 * HOUR]
const LONGEST_RETRY_AFTER_SECONDS = HOUR
const GONE = 410

/** What came of one attempt: the receiver's status, or why there was none. */
export interface AttemptResult {
  status: number | null
  /** An `AttemptError`, or Node's code for a rarer failure. */
  error: string | null
  retryAfterSeconds?: number
}

export function afterAttempt(
  attempts: number,
  { status, retryAfterSeconds = 0 }: AttemptResult,
  now: Date,
): { status: DeliveryStatus; nextAttemptAt: Date | null } {
  if (status !== null && status >= 200 && status < 300) return { status: 'delivered', nextAttemptAt: null }
  const pause = PAUSES_SECONDS[attempts - 1]
  if (pause === undefined || status === GONE) return { status: 'failed', nextAttemptAt: null }
  const seconds = Math.max(pause, Math.min(retryAfterSeconds, LONGEST_RETRY_AFTER_SECONDS))
  return { status: 'pending', nextAttemptAt: new Date(now.getTime() + seconds * 1000) }
}
