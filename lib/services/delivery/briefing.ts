import { briefing, fitsBriefing } from '@/lib/agent/briefing/compose'
import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { runView } from '../runs/view'
import { deliverEvents, lastChangeRequest, undeliveredEvents } from './collect'

export async function getBriefing(
  call: Call,
  input: InputOf<'getBriefing'>,
): Promise<AnswerOf<'getBriefing'>> {
  const record = await readRun(call, input.id)
  // Updates that would be cut short stay undelivered, so that `get_status` gives all of them.
  const untold = input.whole ? [] : await undeliveredEvents(call.caller, record)
  const events = fitsBriefing(untold, record.project.policy.language)
    ? await deliverEvents(call.caller, record)
    : untold
  const run = await runView(database(), record)
  // An open request for changes is repeated even if it was delivered before, because the agent may have lost its context.
  const standing =
    input.detail !== 'news' && run.verdict === 'changes_requested' ? await lastChangeRequest(run.id) : null
  const told =
    standing && !events.some((event) => event.seq === standing.seq) ? [standing, ...events] : events
  const options = { replyFormat: record.project.policy.reply_format, isWhole: input.whole ?? false }
  return { run, events, text: briefing(input.detail, run, told, options) }
}
