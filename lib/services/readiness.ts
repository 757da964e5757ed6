import { ActgateError } from '@/lib/domain/errors'
import { database, describeDatabaseFailure } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { shutdownSignal } from '@/lib/infra/notifier'

/** Why this instance should get no requests, or null when it is ready. */
export async function whyNotReady(): Promise<ActgateError | null> {
  if (shutdownSignal().aborted) return new ActgateError('unavailable', 'The server is stopping.')
  try {
    await database().mode.findFirst({ select: { id: true } })
    return null
  } catch (error) {
    log.warn({ cause: String(error) }, 'The readiness check failed')
    return describeDatabaseFailure(error) ?? new ActgateError('unavailable', 'The database does not answer.')
  }
}
