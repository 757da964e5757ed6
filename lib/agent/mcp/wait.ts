import type { AnswerOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { isActgateError } from '@/lib/domain/errors'
import type { ToolContext } from './context'

/** Clients give up on a silent call at 60 seconds, unless they are known to wait longer. */
export const USUAL_WAIT_SECONDS = 48
const MOST_FAILURES = 5

export interface WaitOptions {
  for_handoff?: boolean | undefined
  timeout?: number | undefined
}

/** Waits until there is an update, or nothing is left to wait for, or the client would give up. */
export async function waitForEvents(
  context: ToolContext,
  id: string,
  options: WaitOptions,
): Promise<AnswerOf<'wait'> & { isSettled: boolean }> {
  const isSettled = (run: Run): boolean =>
    options.for_handoff ? run.handoff_open : run.closed || (run.phase === 'act' && run.waiting_for === null)
  let { run, events } = await context.perform('wait', { id, timeout: 0, peek: true })
  const awaited = run.waiting_for
  const longest =
    awaited !== null || options.for_handoff ? (context.waitSeconds ?? USUAL_WAIT_SECONDS) : USUAL_WAIT_SECONDS
  const deadline = Date.now() + Math.min(Number(options.timeout ?? longest), longest) * 1000
  let failures = 0
  // A hook may deliver the verdict first, so the state of the run ends the wait too.
  while (events.length === 0 && !isSettled(run) && run.waiting_for === awaited && Date.now() < deadline) {
    const timeout = Math.min((deadline - Date.now()) / 1000, USUAL_WAIT_SECONDS)
    try {
      ;({ run, events } = await context.perform('wait', { id, timeout, peek: true }))
      failures = 0
    } catch (error) {
      failures += 1
      if (!isActgateError(error) || error.code !== 'unavailable' || failures > MOST_FAILURES) throw error
    }
    // The updates stay undelivered for a client that has stopped listening.
    if (context.call?.cancelled.aborted) return { run, events: [], isSettled: false }
    if (longest <= USUAL_WAIT_SECONDS) break
    await context.call?.keepAlive()
  }
  const told = await context.perform('wait', { id, timeout: 0 })
  return { ...told, isSettled: isSettled(told.run) || told.run.waiting_for !== awaited }
}
