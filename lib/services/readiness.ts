import { setTimeout as pause } from 'node:timers/promises'
import { ActgateError } from '@/lib/domain/errors'
import { describeDatabaseFailure, transaction } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { shutdownSignal } from '@/lib/infra/notifier'
import { shared } from '@/lib/infra/shared'
import { newId } from './ids'

/** A load balancer gives up on its probe long before a write gives up on a lock. */
const PATIENCE_MS = 3000

/** Anyone can ask, so those who ask at the same time share one write. */
const state = shared('readiness', (): { probe: Promise<ActgateError | null> | null } => ({ probe: null }))

/** Why this instance should get no requests, or null when it is ready. */
export async function whyNotReady(): Promise<ActgateError | null> {
  if (shutdownSignal().aborted) return new ActgateError('unavailable', 'The server is stopping.')
  state.probe ??= tryToWrite().finally(() => {
    state.probe = null
  })
  const tooSlow = new ActgateError('unavailable', 'The database did not take a write in time.')
  return Promise.race([state.probe, pause(PATIENCE_MS, tooSlow, { ref: false })])
}

/** Every decision is a write, so a database that only reads is of no use. The probe commits, and leaves no row. */
async function tryToWrite(): Promise<ActgateError | null> {
  try {
    await transaction(async (tx) => {
      const name = newId('probe')
      await tx.setting.createMany({ data: { name, value: 'null' } })
      await tx.setting.deleteMany({ where: { name } })
    })
    return null
  } catch (error) {
    log.warn({ cause: String(error) }, 'The readiness check failed')
    return (
      describeDatabaseFailure(error) ?? new ActgateError('unavailable', 'The database cannot be written.')
    )
  }
}
