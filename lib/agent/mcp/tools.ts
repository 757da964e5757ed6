import type { Perform } from '@/lib/contracts/operations'
import type { Submission } from '@/lib/contracts/operations/plans'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import type { Language } from '@/lib/domain/language'
import { newsBriefing, newsText, nextStep, paragraphs, situation, taskList } from '../briefing/compose'
import { TOOL_WORDS, type ToolName } from './descriptions'
import type { ToolInput } from './inputs'

/** Clients give up on a silent call at 60 seconds. */
const WAIT_SECONDS = 48

export interface ToolContext {
  perform: Perform
  language: Language
  /** The conversation's run, for a call that names none. */
  runId(): Promise<string | null> | string | null
  /** The session key for a run that `start_run` begins, if `runId` finds runs by it. */
  newSessionKey?(): string | undefined
  /** Told of the run that `start_run` began, if `runId` keeps it in memory. */
  onRunStarted?(runId: string): void
}

/** Some clients show a model only the text and others only the data, so the data holds the text too. */
export interface ToolAnswer {
  text: string
  data: Record<string, unknown>
}

type Tools = { [Name in ToolName]: (context: ToolContext, input: ToolInput<Name>) => Promise<ToolAnswer> }

export const TOOLS: Tools = {
  async get_status(context, input) {
    const id = await runIdFor(context, input)
    const { text, run } = await context.perform('getBriefing', { id, detail: 'status' })
    return about(run, text)
  },

  async submit_plan(context, input) {
    const id = await runIdFor(context, input)
    return submitted(context, id, await context.perform('submitPlan', { ...input, id }))
  },

  async request_files(context, input) {
    const id = await runIdFor(context, input)
    return submitted(context, id, await context.perform('amendPlan', { ...input, id }))
  },

  async request_command(context, input) {
    const id = await runIdFor(context, input)
    const request = await context.perform('createRequest', { ...input, id })
    const { run, events } = await context.perform('getBriefing', { id, detail: 'news' })
    const words = TOOL_WORDS[run.project.language]
    const next = request.status === 'allowed' ? words.alreadyAllowed : nextStep(run)
    const text = request.refusal ? `${words.requestRefused} ${request.refusal.reason}` : next
    return about(run, paragraphs(newsText(run, events), text), {
      request_id: request.id,
      status: request.status,
    })
  },

  async wait_for_review(context, input) {
    const id = await runIdFor(context, input)
    const known = await context.perform('wait', { id, timeout: 0 })
    const isActing = known.run.phase === 'act' && known.run.waiting_for !== 'request'
    const isSettled = input.for_handoff ? known.run.handoff_open : isActing
    if (known.events.length > 0 || isSettled) {
      return about(known.run, newsBriefing(known.run, known.events) || situation(known.run))
    }
    const timeout = Math.min(Number(input.timeout ?? WAIT_SECONDS), WAIT_SECONDS)
    const { run, events } = await context.perform('wait', { id, timeout })
    // Waiting again helps only if someone has a reason to act.
    const waiting = paragraphs(TOOL_WORDS[run.project.language].stillWaiting, !run.act && situation(run))
    return about(run, newsBriefing(run, events) || waiting)
  },

  async update_task(context, input) {
    const id = await runIdFor(context, input)
    if (input.add) {
      await context.perform('addTask', { id, name: input.task })
    }
    await context.perform('updateTask', { ...input, id })
    const { run, events } = await context.perform('getBriefing', { id, detail: 'news' })
    const isProblem = (run.also_waiting_for ?? run.waiting_for) === 'problem'
    return about(run, newsBriefing(run, events) || paragraphs(taskList(run), isProblem && nextStep(run)))
  },

  async apply_diff(context, input) {
    const id = await runIdFor(context, input)
    const applied = await context.perform('applyDiff', { ...input, id })
    const { run, text } = await context.perform('getBriefing', { id, detail: 'news' })
    const committed = TOOL_WORDS[run.project.language].committed(
      applied.commit,
      applied.notice ? null : applied.branch,
    )
    return about(run, paragraphs(`${committed} ${applied.files.join(', ')}`, applied.notice, text), applied)
  },

  async report_result(context, input) {
    const id = await runIdFor(context, input)
    await context.perform('reportResult', { ...input, id })
    const { run, events } = await context.perform('getBriefing', { id, detail: 'news' })
    return about(
      run,
      paragraphs(TOOL_WORDS[run.project.language].recorded, newsText(run, events), situation(run)),
    )
  },

  async switch_mode(context, input) {
    const answer = await context.perform('switchMode', input)
    return { text: JSON.stringify(answer), data: answer }
  },

  async start_run(context, input) {
    const session_key = input.session_key ?? context.newSessionKey?.()
    const { id } = await context.perform('createRun', { ...input, session_key })
    context.onRunStarted?.(id)
    const { text, run } = await context.perform('getBriefing', { id, detail: 'start' })
    return about(run, text)
  },
}

export async function runIdFor(
  context: ToolContext,
  input: { run_id?: string | undefined },
): Promise<string> {
  const id = input.run_id || (await context.runId())
  if (!id) {
    throw new ActgateError('invalid_request', TOOL_WORDS[context.language].noRun, { field: 'run_id' })
  }
  return id
}

async function submitted(context: ToolContext, id: string, submission: Submission): Promise<ToolAnswer> {
  const { run, events } = await context.perform('getBriefing', { id, detail: 'news' })
  const words = TOOL_WORDS[run.project.language]
  const { revision, complete, missing, files } = submission
  const text = paragraphs(
    newsText(run, events),
    words.submitted(revision),
    files.length > 0 && `${words.scope} ${files.join(', ')}`,
    // The advice on an incomplete plan is part of the situation.
    complete && submission.advice.join(' '),
    situation(run, events),
  )
  return about(run, text, { revision, complete, missing, files })
}

function about(run: Run, text: string, more: Record<string, unknown> = {}): ToolAnswer {
  return {
    text,
    data: {
      message: text,
      run_id: run.id,
      url: run.url,
      phase: run.phase,
      waiting_for: run.waiting_for,
      seq: run.seq,
      tasks: run.tasks.map(({ id, name, status }) => ({ id, name, status })),
      feedback_from_execute: run.feedback_from_execute,
      ...more,
    },
  }
}
