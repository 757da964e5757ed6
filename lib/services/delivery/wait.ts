import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { LIMITS } from '@/lib/domain/limits'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { database } from '@/lib/infra/database/client'
import { reauthenticate } from '../access/authenticate'
import { type Call, isAgent } from '../access/caller'
import { readRun } from '../runs/read-run'
import type { RunRecord } from '../runs/record'
import { runView } from '../runs/view'
import { agentEventsAfter, deliverEvents, markDelivered, undeliveredEvents } from './collect'
import { watch } from './watch'

/** A query on the tape plus a wake-up. Nothing is lost if the process dies meanwhile. */
export async function wait(call: Call, input: InputOf<'wait'>): Promise<AnswerOf<'wait'>> {
  const deadline = Date.now() + Math.min(input.timeout, LIMITS.waitSeconds) * 1000
  // Watching starts before the first read, so that nothing slips in between.
  const watcher = watch(input.id, call.signal)
  try {
    let run = await readRun(call, input.id)
    let events = await eventsFor(call, run, input)
    while (events.length === 0 && Date.now() < deadline && !watcher.isOver()) {
      await watcher.next(Math.min(deadline, run.actExpiresAt?.getTime() ?? deadline) - Date.now())
      if (call.signal?.aborted) {
        break
      }
      run = await readRun({ caller: await reauthenticate(call.caller) }, input.id)
      events = await eventsFor(call, run, input)
    }
    return { run: await runView(database(), run), events }
  } finally {
    watcher.stop()
  }
}

async function eventsFor(
  { caller }: Call,
  run: RunRecord,
  { after, peek }: InputOf<'wait'>,
): Promise<TapeEvent[]> {
  if (after === undefined) {
    return peek ? undeliveredEvents(caller, run) : deliverEvents(caller, run)
  }
  const events = await agentEventsAfter(run, after)
  if (isAgent(caller) && !peek) {
    await markDelivered(caller, run, events)
  }
  return events
}
