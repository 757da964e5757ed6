import { setTimeout as sleep } from 'node:timers/promises'
import type { Run } from '@/lib/contracts/resources/run'
import { isActgateError } from '@/lib/domain/errors'
import type { Side } from './headless'
import { nextStep } from './next-step'

const POLL_MS = 1000
const MOST_TURNS = 30
const MOST_IDLE_TURNS = 3

export type Outcome =
  | 'completed'
  | 'answered'
  | 'awaiting_act'
  | 'failed'
  | 'stopped'
  | 'stuck'
  | 'no_progress'
  | 'too_many_turns'
  | 'client_failed'

export interface Driver {
  /** The wait route is not used: it would mark the reviewer's words as delivered, and the agent would miss them. */
  readRun(): Promise<Run>
  /** Returns the client's exit code. */
  takeTurn(side: Side): Promise<number>
  onWait(run: Run): void
  /** For each wait. */
  waitMs: number
}

/** Takes the run through Init, the wait for Act and Execute, until it ends or needs a person for too long. */
export async function drive(driver: Driver, start: Run): Promise<{ outcome: Outcome; run: Run }> {
  let run = start
  let idleTurns = 0
  for (let turns = 0; turns < MOST_TURNS; turns += 1) {
    // Resuming a run that was stopped or failed means waiting for a new Act.
    const isResumed = turns === 0 && ['stopped', 'failed'].includes(nextStep(run))
    if (isResumed || nextStep(run) === 'wait') run = await awaitPerson(driver, run)
    const step = nextStep(run)
    if (step === 'wait' || (isResumed && step === nextStep(start))) return { outcome: 'awaiting_act', run }
    if (step !== 'init' && step !== 'execute') return { outcome: step, run }
    if (run.stuck && run.handoff_open && run.handoff_count > start.handoff_count)
      return { outcome: 'stuck', run }

    const before = run
    const exitCode = await driver.takeTurn(step)
    run = await driver.readRun()
    if (exitCode !== 0 && nextStep(run) === step) return { outcome: 'client_failed', run }
    // A question in a mode without diffs needs no plan.
    if (run.plan === null && !run.allows_diff) return { outcome: 'answered', run }
    idleTurns = progressOf(run) === progressOf(before) ? idleTurns + 1 : 0
    if (idleTurns === MOST_IDLE_TURNS) return { outcome: 'no_progress', run }
  }
  const step = nextStep(run)
  return { outcome: step === 'completed' ? step : 'too_many_turns', run }
}

/** Another incomplete plan is no progress. */
function progressOf(run: Run): string {
  const statuses = run.phase === 'act' && run.tasks.map(({ status }) => status)
  const revision = run.plan?.complete ? run.plan.revision : null
  return JSON.stringify([nextStep(run), revision, run.last_act?.seq, run.change_count, statuses])
}

async function awaitPerson(driver: Driver, waiting: Run): Promise<Run> {
  driver.onWait(waiting)
  const deadline = Date.now() + driver.waitMs
  let run = waiting
  while (nextStep(run) === nextStep(waiting) && Date.now() < deadline) {
    await sleep(Math.min(POLL_MS, deadline - Date.now()))
    try {
      run = await driver.readRun()
    } catch (error) {
      // A review can take hours, and the server may be restarted meanwhile.
      if (!isActgateError(error) || error.code !== 'unavailable') throw error
    }
  }
  return run
}
