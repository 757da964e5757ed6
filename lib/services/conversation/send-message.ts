import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { MessageClass } from '@/lib/domain/messages/classify'
import { addsToEarlierPlan, isCarriedOut } from '@/lib/domain/plan/progress'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { translate } from '@/lib/i18n/translate'
import { runJob } from '@/lib/infra/jobs/run'
import { type Call, isAgent } from '../access/caller'
import { loadRevision, revisionSummary } from '../plans/view'
import { followUpGrant } from '../reviews/allowed-beforehand'
import { enterAct } from '../reviews/enter-act'
import { move } from '../runs/move'
import type { RunWrite } from '../runs/verb'
import { runView } from '../runs/view'
import { writeRun } from '../runs/write-run'
import { addRequestTask } from '../tasks/requests'
import { type Reaction, typedAct } from './typed-act'

type Answer = AnswerOf<'sendMessage'>

export async function sendMessage(call: Call, input: InputOf<'sendMessage'>): Promise<Answer> {
  const source = isAgent(call.caller) ? 'terminal' : 'dashboard'
  const { text, reading, asksFor, holdsShipping } = await runJob(
    'readMessage',
    input.text.length,
    input.text,
    source,
  )

  return writeRun<Answer>(call, input.id, async (write) => {
    const { tx } = write
    if (text.trim() === '') {
      return { unchanged: { run: await runView(tx, write.run), notice: null, notice_code: null } }
    }
    const { run, events, notice, noticeCode } = await respond(write, reading, text, input.revision ?? null)
    return {
      run: {
        ...run,
        halted: isHalt(reading) || (holdsShipping ?? run.halted),
        requestedLanguage: asksFor ?? run.requestedLanguage,
      },
      events: [{ event_type: 'message_received', details: { ...reading, text, source } }, ...events],
      answer: async (saved) => ({ run: await runView(tx, saved), notice, notice_code: noticeCode }),
    }
  })
}

/** What a message does to the run. */
export async function respond(
  write: RunWrite,
  reading: MessageClass,
  text: string,
  revision: number | null,
): Promise<Reaction> {
  const { run } = write
  const { language } = run.project.policy
  if (reading.kind === 'act') {
    return typedAct(write, revision)
  }
  // After a completed plan, "ok" and "go ahead" are about shipping, and need no reminder.
  if (
    reading.kind === 'execution_request' &&
    run.phase === 'plan' &&
    run.project.policy.enforcement === 'enforce' &&
    !isCarriedOut(run.verdict, run.returnReason)
  ) {
    return {
      run,
      events: [],
      notice: translate(NOTICE_TEXT, language, 'planReminder'),
      noticeCode: 'act_required',
    }
  }
  if (reading.kind !== 'new_requirement') return { run, events: [], notice: null, noticeCode: null }

  const { matched, halts } = reading
  const grant = halts || (await awaitsNewPlan(write)) ? null : await followUpGrant(write, text)
  const moved = await move(
    { ...write, run: halts ? { ...run, followUpsUntil: null } : run },
    'new_requirement',
    { matched },
  )
  if (grant) {
    await addRequestTask(write, text)
    const entered = await enterAct({ ...write, run: moved.run }, grant)
    const notice = translate(NOTICE_TEXT, language, 'followUp', { approver: grant.approver.name })
    return { run: entered.run, events: [...moved.events, ...entered.events], notice, noticeCode: 'follow_up' }
  }
  if (run.phase === 'plan') return { run: moved.run, events: [], notice: null, noticeCode: null }
  return {
    run: { ...moved.run, attention: 'new_requirement' },
    events: moved.events,
    notice: halts
      ? translate(NOTICE_TEXT, language, 'halted')
      : translate(NOTICE_TEXT, language, 'newRequirement', { word: matched }),
    noticeCode: 'new_requirement',
  }
}

function isHalt(reading: MessageClass): boolean {
  return reading.kind === 'new_requirement' && reading.halts === true
}

/** While a whole new plan waits, what the user asks for is about that plan, and not about the last Act. */
async function awaitsNewPlan({ tx, run }: RunWrite): Promise<boolean> {
  const newest = run.verdict === 'approved' ? null : await loadRevision(tx, run.id, run.revision)
  return newest !== null && !addsToEarlierPlan(revisionSummary(newest))
}
