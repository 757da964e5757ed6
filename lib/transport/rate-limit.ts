import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { settings } from '@/lib/infra/settings'
import { shared } from '@/lib/infra/shared'

const BURST_SECONDS = LIMITS.requestBurst / LIMITS.requestsPerSecond

/** For each caller, the time at which its full allowance of requests will be available again. */
const spentUntil = shared('rate-limit', () => new Map<string, number>())

/** Counts one request. Each instance keeps its own count. */
export function admit(callerId: string, now: number = performance.now()): void {
  const { rateLimit } = settings()
  if (rateLimit === 0) {
    return
  }
  const next = Math.max(spentUntil.get(callerId) ?? now, now) + 1000 / rateLimit
  const excessMs = next - now - BURST_SECONDS * 1000
  if (excessMs > 1e-6) {
    const message = localize(ERROR_TEXT, 'http.rateLimited', { rateLimit, burst: rateLimit * BURST_SECONDS })
    throw new ActgateError('rate_limited', message, { retry_after_seconds: Math.ceil(excessMs / 1000) })
  }
  spentUntil.set(callerId, next)
}
