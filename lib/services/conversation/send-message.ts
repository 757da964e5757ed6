import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { MessageClass } from '@/lib/domain/messages/classify'
import { FIXED_SENTENCES } from '@/lib/domain/messages/sentences'
import { NOTICES } from '@/lib/domain/phase/notices'
import { runJob } from '@/lib/infra/jobs/run'
import { type Call, isAgent } from '../access/caller'
import { move } from '../runs/move'
import { runView } from '../runs/view'
import { type RunWrite, writeRun } from '../runs/write-run'
import { type Reaction, typedAct } from './typed-act'

type Answer = AnswerOf<'sendMessage'>

export async function sendMessage(call: Call, input: InputOf<'sendMessage'>): Promise<Answer> {
  const source = isAgent(call.caller) ? 'terminal' : 'dashboard'
  const { text, reading, asksFor } = await runJob('readMessage', input.text.length, input.text, source)

  return writeRun<Answer>(call, input.id, async (write) => {
    const { tx } = write
    if (text.trim() === '') {
      return { unchanged: { run: await runView(tx, write.run), notice: null, notice_code: null } }
    }
    const { run, events, notice, noticeCode } = await respond(write, reading, input.revision ?? null)
    return {
      run: { ...run, requestedLanguage: asksFor ?? run.requestedLanguage },
      events: [{ event_type: 'message_received', details: { ...reading, text, source } }, ...events],
      answer: async (saved) => ({ run: await runView(tx, saved), notice, notice_code: noticeCode }),
    }
  })
}

async function respond(write: RunWrite, reading: MessageClass, revision: number | null): Promise<Reaction> {
  const { run } = write
  const { language } = run.project.policy
  if (reading.kind === 'act') {
    return typedAct(write, revision)
  }
  if (reading.kind === 'execution_request' && run.phase === 'plan') {
    return { run, events: [], notice: FIXED_SENTENCES[language].planReminder, noticeCode: 'act_required' }
  }
  if (reading.kind === 'new_requirement' && run.phase === 'act') {
    const moved = await move(write, 'new_requirement', { matched: reading.matched })
    return {
      run: { ...moved.run, attention: 'new_requirement' },
      events: moved.events,
      notice: NOTICES[language].newRequirement(reading.matched),
      noticeCode: 'new_requirement',
    }
  }
  return { run, events: [], notice: null, noticeCode: null }
}
