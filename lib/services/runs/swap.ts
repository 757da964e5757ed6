import type { InputOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Transaction } from '@/lib/infra/database/client'
import type { Run as RunRow } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { move } from './move'
import { loadRun } from './record'
import { runView } from './view'
import { writeRun } from './write-run'

type Lineage = Pick<RunRow, 'id' | 'swappedForId' | 'previousRunId' | 'hasWork'>

/**
 * Sends a cleared conversation back to the run that it had before. Only a person may do this, because that run may be in Act
 * and the agent has lost its context.
 */
export function swapRun(call: Call, input: InputOf<'swapRun'>): Promise<Run> {
  return writeRun<Run>(call, input.id, async (write) => {
    const { tx, run } = write
    if (run.previousRunId === null) {
      const message = localize(ERROR_TEXT, 'runs.noPreviousRun')
      throw new ActgateError('invalid_transition', message)
    }
    const current = await followSwaps(tx, await loadRun(tx, run.previousRunId))
    const previous = await runView(tx, await loadRun(tx, current.id))
    if (run.swappedForId !== null) {
      return { unchanged: previous }
    }
    const moved = run.phase === 'act' ? await move(write, 'stop') : { run, events: [] }
    return {
      run: { ...moved.run, swappedForId: previous.id },
      events: [{ event_type: 'run_swapped', details: { swapped_for: previous.id } }, ...moved.events],
      answer: () => previous,
    }
  })
}

/** The run that this one's conversation is in now. Each swap leads to an older run, so the chain ends. */
export async function followSwaps(reader: Transaction, run: Lineage): Promise<Lineage> {
  return run.swappedForId === null ? run : followSwaps(reader, await loadRun(reader, run.swappedForId))
}

/**
 * The run that a cleared conversation can be sent back to. A run with no plan and no change is skipped in favour of the run
 * before it, so that clearing twice does not lose the real work.
 */
export async function runWorthReturningTo(
  reader: Transaction,
  projectId: string,
  id: string | null | undefined,
): Promise<string | null> {
  const named = id ? await reader.run.findFirst({ where: { id, projectId, removedAt: null } }) : null
  if (!named) {
    return null
  }
  const run = await followSwaps(reader, named)
  return run.hasWork ? run.id : run.previousRunId
}
