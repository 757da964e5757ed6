import type { RequestOf } from '@/lib/contracts/operations'
import type { Submission } from '@/lib/contracts/operations/plans'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { MCP_TEXT } from '@/lib/i18n/catalogs/mcp'
import { translate, translator } from '@/lib/i18n/translate'
import { nextStep, paragraphs, situation, taskList, updatesBriefing, updatesText } from '../briefing/compose'
import type { ToolContext } from './context'
import type { ToolInput } from './inputs'
import type { ToolName } from './tool-name'
import { type WaitOptions, waitForEvents } from './wait'

/** Some clients show a model only the text and others only the data, so the data holds the text too. */
export interface ToolAnswer {
  text: string
  data: Record<string, unknown>
}

type Tools = { [Name in ToolName]: (context: ToolContext, input: ToolInput<Name>) => Promise<ToolAnswer> }

export const TOOLS: Tools = {
  async get_status(context, input) {
    const id = await runIdFor(context, input)
    const { text, run } = await context.perform('getBriefing', { id, detail: 'status', whole: true })
    return about(run, text)
  },

  async submit_plan(context, input) {
    const id = await runIdFor(context, input)
    return submitted(
      context,
      id,
      await context.perform('submitPlan', { root: context.rootOf?.(id), ...input, id }),
      input,
    )
  },

  async request_files(context, input) {
    const id = await runIdFor(context, input)
    return submitted(
      context,
      id,
      await context.perform('amendPlan', { root: context.rootOf?.(id), ...input, id }),
      input,
    )
  },

  async follow_up(context, input) {
    const id = await runIdFor(context, input)
    return submitted(
      context,
      id,
      await context.perform('followUp', { root: context.rootOf?.(id), ...input, id }),
      input,
    )
  },

  async request_command(context, input) {
    const id = await runIdFor(context, input)
    const request = await context.perform('createRequest', { ...input, id })
    if (input.wait && request.status === 'pending') return waited(context, id, {}, { request_id: request.id })
    const { run, events } = await context.perform('getBriefing', { id, detail: 'news', whole: true })
    const t = translator(MCP_TEXT, run.project.language)
    const next = request.status === 'allowed' ? t('alreadyAllowed') : nextStep(run)
    const text = request.refusal ? `${t('requestRefused')} ${request.refusal.reason}` : next
    return about(run, paragraphs(updatesText(run, events), text), {
      request_id: request.id,
      status: request.status,
    })
  },

  async wait_for_review(context, input) {
    const id = await runIdFor(context, input)
    return waited(context, id, input)
  },

  async update_task(context, { add, tasks = [], task, status, note, ...input }) {
    const id = await runIdFor(context, input)
    if (add && task !== undefined) {
      await context.perform('addTask', { id, name: task })
    }
    const hasSingle = tasks.length === 0 || task !== undefined
    // Incomplete input goes to the operation for one task, whose validation names the missing field as the agent knows it.
    if (hasSingle && (task === undefined || status === undefined))
      await context.perform('updateTask', { id, task, status } as RequestOf<'updateTask'>)
    const single = hasSingle ? [{ task, status, note } as (typeof tasks)[number]] : []
    await context.perform('updateTasks', { id, tasks: [...single, ...tasks] })
    const { run, events } = await context.perform('getBriefing', { id, detail: 'news', whole: true })
    const isProblem = (run.also_waiting_for ?? run.waiting_for) === 'problem'
    return about(run, updatesBriefing(run, events) || paragraphs(taskList(run), isProblem && nextStep(run)))
  },

  async apply_diff(context, input) {
    const id = await runIdFor(context, input)
    const applied = await context.perform('applyDiff', { ...input, id })
    const { run, text } = await context.perform('getBriefing', { id, detail: 'news', whole: true })
    const t = translator(MCP_TEXT, run.project.language)
    const { commit, branch } = applied
    const committed =
      branch && !applied.notice ? t('committedOnBranch', { commit, branch }) : t('committed', { commit })
    return about(run, paragraphs(`${committed} ${applied.files.join(', ')}`, applied.notice, text), applied)
  },

  async report_result(context, input) {
    const id = await runIdFor(context, input)
    await context.perform('reportResult', { ...input, id })
    const { run, events } = await context.perform('getBriefing', { id, detail: 'news', whole: true })
    return about(
      run,
      paragraphs(
        translate(MCP_TEXT, run.project.language, 'recorded'),
        updatesText(run, events),
        situation(run),
      ),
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
    const { text, run } = await context.perform('getBriefing', { id, detail: 'start', whole: true })
    return about(run, text)
  },
}

export async function runIdFor(
  context: ToolContext,
  input: { run_id?: string | undefined },
): Promise<string> {
  const id = input.run_id || (await context.runId())
  if (!id) {
    throw new ActgateError('invalid_request', translate(MCP_TEXT, context.language, 'noRun'), {
      field: 'run_id',
    })
  }
  return id
}

async function submitted(
  context: ToolContext,
  id: string,
  submission: Submission,
  { wait }: { wait?: boolean | undefined },
): Promise<ToolAnswer> {
  const updates = await context.perform('getBriefing', { id, detail: 'news', whole: true })
  const { events } = updates
  const run = await withTaskStarted(context, updates.run)
  const t = translator(MCP_TEXT, run.project.language)
  const { revision, complete, missing, files, guessed_files } = submission
  const data = { revision, complete, missing, files, guessed_files }
  // What an incomplete plan lacks comes first in the advice, and is part of the situation.
  const remarks = submission.advice.slice(missing.length)
  const stored = paragraphs(
    updatesText(run, events),
    t('submitted', { revision }),
    files.length > 0 && `${t('scope')} ${files.join(', ')}`,
    ...remarks,
  )
  // The agent should settle doubtful paths before anyone reviews them.
  if (!wait || remarks.length > 0 || run.plan?.complete !== true || run.verdict !== null) {
    return about(run, paragraphs(stored, situation(run, events)), data)
  }
  return waited(context, id, {}, data, stored)
}

async function waited(
  context: ToolContext,
  id: string,
  options: WaitOptions,
  data: Record<string, unknown> = {},
  before = '',
): Promise<ToolAnswer> {
  const { events, isSettled, ...known } = await waitForEvents(context, id, options)
  const run = options.for_handoff ? known.run : await withTaskStarted(context, known.run)
  // Waiting again helps only if someone has a reason to act.
  const stillWaiting = !isSettled && translate(MCP_TEXT, run.project.language, 'stillWaiting')
  const nothingNew = paragraphs(stillWaiting, (isSettled || !run.act) && situation(run))
  return about(run, paragraphs(before, updatesBriefing(run, events) || nothingNew), data)
}

/** The first task starts as soon as the agent hears of the Act, so that it need not say so. */
async function withTaskStarted(context: ToolContext, run: Run): Promise<Run> {
  const isIdle =
    run.tasks.every(({ status }) => status !== 'in_progress') &&
    run.tasks.some(({ status }) => status === 'not_started')
  return run.phase === 'act' && run.verdict === 'approved' && isIdle
    ? context.perform('updateTasks', { id: run.id, tasks: [] })
    : run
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
