import { briefing } from '@/lib/agent/briefing/compose'
import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { runView } from '../runs/view'
import { lastChangeRequest, takeNews } from './collect'

export async function getBriefing(
  call: Call,
  input: InputOf<'getBriefing'>,
): Promise<AnswerOf<'getBriefing'>> {
  const record = await readRun(call, input.id)
  const events = await takeNews(call.caller, record)
  const run = await runView(database(), record)
  // An agent that has lost its context needs the request that still stands, though it was told once.
  const standing =
    input.detail !== 'news' && run.verdict === 'changes_requested' ? await lastChangeRequest(run.id) : null
  const told =
    standing && !events.some((event) => event.seq === standing.seq) ? [standing, ...events] : events
  return { run, events, text: briefing(input.detail, run, told, record.project.policy.reply_format) }
}
