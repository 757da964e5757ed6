import { shared } from '@/lib/infra/shared'

const lastTurns = shared('patch-turns', () => new Map<string, Promise<unknown>>())

/**
 * One patch at a time for each run, in this process. Correctness does not rest on it: it only saves
 * staging many patches on a parent that all but one will find gone.
 */
export function inTurn<Answer>(runId: string, work: () => Promise<Answer>): Promise<Answer> {
  const turn = (lastTurns.get(runId) ?? Promise.resolve()).then(work, work).finally(() => {
    if (lastTurns.get(runId) === turn) {
      lastTurns.delete(runId)
    }
  })
  lastTurns.set(runId, turn)
  return turn
}
