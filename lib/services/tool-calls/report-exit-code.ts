import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { maskCommand } from '@/lib/domain/secrets/mask'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { type CallEvent, COMMAND_KINDS } from '@/lib/domain/tool-calls/commands-run'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { writeRun } from '../runs/write-run'
import { eventOf } from '../tape/store'
import { shortened } from './attempt'

type Input = InputOf<'reportExitCode'>
type Answer = AnswerOf<'reportExitCode'>

/** A command's event is nearly always among the last few. Sub-agents may record many while it runs. */
const SEARCHED_EVENTS = [10, 1000]

export async function reportExitCode(call: Call, input: Input): Promise<Answer> {
  const run = await readRun(call, input.id)
  const began = await findCall(run, input)
  const kind = began && COMMAND_KINDS[began.event_type]
  if (!began || !kind || (kind === 'read' && input.exit_code === 0)) return { recorded: false }
  const details = {
    call_seq: began.seq,
    command: began.details.command ?? '',
    exit_code: input.exit_code,
    kind,
  }
  return writeRun<Answer>(call, input.id, async (write) => ({
    run: write.run,
    events: [{ event_type: 'command_finished', details }],
    answer: () => ({ recorded: true }),
  }))
}

/** The newest call that matches, and whose end is not on the tape yet. */
async function findCall(run: { id: string; seq: number }, input: Input): Promise<CallEvent | undefined> {
  const command = input.call_id === undefined ? maskCommand(shortened(input.command)) : undefined
  for (const count of SEARCHED_EVENTS) {
    const rows = await database().tapeEvent.findMany({
      where: { tapeId: run.id, seq: { gt: run.seq - count } },
      orderBy: { seq: 'desc' },
    })
    const events: TapeEvent[] = rows.map((row) => eventOf(row))
    const ended = new Set(
      events.map((event) => event.event_type === 'command_finished' && event.details.call_seq),
    )
    const found = events
      .filter((event): event is CallEvent => event.event_type in COMMAND_KINDS && !ended.has(event.seq))
      .filter(({ details }) => details.command !== undefined)
      .find(({ details }) =>
        command === undefined ? details.call_id === input.call_id : details.command === command,
      )
    if (found) return found
  }
  return undefined
}
