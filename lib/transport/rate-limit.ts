import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { settings } from '@/lib/infra/settings'
import { shared } from '@/lib/infra/shared'

const BURST_SECONDS = LIMITS.requestBurst / LIMITS.requestsPerSecond

/** For each caller, the time up to which its allowance is spent. */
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
    const message = {
      en: `Too many requests: the limit is ${rateLimit} a second, in bursts of ${rateLimit * BURST_SECONDS}.`,
      zh: `请求过多：每秒最多 ${rateLimit} 个，突发时最多 ${rateLimit * BURST_SECONDS} 个。`,
    }
    throw new ActgateError('rate_limited', message, { retry_after_seconds: Math.ceil(excessMs / 1000) })
  }
  spentUntil.set(callerId, next)
}
