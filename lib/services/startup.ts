import { BUILT_IN_MODES } from '@/lib/domain/modes'
import { EMPTY_TAPE } from '@/lib/domain/tape/chain'
import { ADMINISTRATION_TAPE } from '@/lib/domain/tape/events'
import { database, openDatabase } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import { catchUpBranches } from './diffs/branch'
import { forgetOldKeys } from './idempotency'
import { addMissingSearchWords } from './plans/search-words'
import { removeOldRuns } from './retention/sweep'
import { expireDueActs } from './runs/read-run'
import { forgetOldAttempts } from './sessions/attempts'
import { warnOfExpiry } from './tokens/warn'

const CHORE_INTERVAL_MS = 5000

/** Each is safe to run on several instances at once. */
const CHORES: ((now: Date, isStopped: () => boolean) => Promise<void>)[] = [
  expireDueActs,
  catchUpBranches,
  forgetOldKeys,
  forgetOldAttempts,
  warnOfExpiry,
  removeOldRuns,
]

/** Opens and migrates the database, and adds the rows that every installation has. */
export async function prepareDatabase(): Promise<void> {
  await openDatabase()
  // Each upsert is one statement, so two processes may start at once.
  for (const [index, [id, description]] of Object.entries(BUILT_IN_MODES).entries()) {
    // The table lists modes by age, so the built-in ones date from the start of time, in order.
    const mode = { id, description, builtIn: true, createdAt: new Date(index) }
    await database().mode.upsert({ where: { id }, create: mode, update: { builtIn: true } })
  }
  const id = ADMINISTRATION_TAPE
  await database().administrationTape.upsert({ where: { id }, create: { id, ...EMPTY_TAPE }, update: { id } })
}

function warn(error: unknown): void {
  log.warn({ err: error }, 'Background work failed')
}

/** Starts the work that no request triggers, at once and then every few seconds. Returns the way to stop it. */
export function startBackgroundWork(): () => void {
  let timer: NodeJS.Timeout | undefined
  let isStopped = false

  async function doChores(): Promise<void> {
    for (const chore of CHORES) {
      if (isStopped) {
        return
      }
      await chore(new Date(), () => isStopped).catch(warn)
    }
    timer = setTimeout(doChores, CHORE_INTERVAL_MS).unref()
  }
  void doChores()
  addMissingSearchWords(() => isStopped).catch(warn)

  return () => {
    isStopped = true
    clearTimeout(timer)
  }
}
