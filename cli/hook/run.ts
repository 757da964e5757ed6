import { basename } from 'node:path'
import { CLIENTS } from '@/clients'
import type { RequestOf } from '@/lib/contracts/operations'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { recordCheckIn } from '../connection/check-ins'
import { currentBranch } from '../connection/checkout'
import { noteLocation } from '../connection/store'
import type { Conversation } from './conversation'
import { findEarlierRun } from './earlier-run'
import { sandboxBriefing } from './steps/sandbox'
import { paragraphs } from './text'

/** The request that starts the conversation's run. The server answers a repeat with the same run. */
export function newRun(conversation: Conversation): RequestOf<'createRun'> {
  const { memory, translator } = conversation
  const { client } = translator
  const isLinkDue = memory.followsEarlier && memory.runId === undefined
  return {
    title: `${CLIENTS[client].title} · ${basename(memory.root)}`.replace(/\s+/g, ' ').trim(),
    session_key: memory.sessionKey,
    mode_id: process.env.ACTGATE_MODE?.trim() || undefined,
    previous_run_id: memory.previousRunId ?? (isLinkDue ? findEarlierRun(conversation) : undefined),
    client,
    branch: branchOf(conversation),
  }
}

/** Finds the conversation's run or starts it, and brings its title and branch up to date. */
export async function openRun(conversation: Conversation, title?: string): Promise<Run> {
  const { server, memory, joinedRunId } = conversation
  const request = newRun(conversation)
  const { title: untitled, branch = null } = request
  const run = joinedRunId
    ? await joinRun(conversation, joinedRunId)
    : await server.perform('createRun', { ...request, title: title || untitled })
  if (typeof run.id !== 'string')
    throw new ActgateError('unavailable', 'The server did not answer with a run')

  const newTitle = title && run.title === untitled ? title : undefined
  if (newTitle || (branch !== null && branch !== run.branch)) {
    await server.perform('updateRun', { id: run.id, title: newTitle, branch })
  }
  const updates = run.id === memory.runId ? {} : ({ runId: run.id, briefingDue: 'start' } as const)
  conversation.remember({
    ...updates,
    branch,
    url: run.url,
    modeId: run.mode_id,
    language: run.project.language,
  })
  checkIn(conversation, run.id)
  if (memory.repository !== null) noteLocation(memory.repository)
  return run
}

async function joinRun(conversation: Conversation, id: string): Promise<Run> {
  const run = await conversation.server.perform('getRun', { id })
  return run.swapped_for ? joinRun(conversation, run.swapped_for) : run
}

/** The id of the conversation's run. The server is asked only if no earlier event has stored the id. */
export async function runIdOf(conversation: Conversation): Promise<string> {
  const { runId } = conversation.memory
  const isKnown = runId !== undefined && runId === (conversation.joinedRunId ?? runId)
  return isKnown ? runId : (await openRun(conversation)).id
}

export function checkIn({ translator, memory, event }: Conversation, runId: string): void {
  const { client } = translator
  recordCheckIn({ client, root: memory.root, session_id: event.sessionId, run_id: runId, at: Date.now() })
}

export async function keepBranchCurrent(conversation: Conversation, id: string): Promise<void> {
  const branch = branchOf(conversation)
  if (branch === null || branch === conversation.memory.branch) return
  await conversation.server.perform('updateRun', { id, branch })
  conversation.remember({ branch })
}

/** A sub-agent may have a worktree of its own, whose branch is not the run's. */
function branchOf(conversation: Conversation): string | null {
  const { cwd, subagent } = conversation.event
  const checkout = subagent ? null : conversation.checkoutAt(cwd)
  return checkout && currentBranch(checkout)
}

/** Passes on what the user said, oldest first, and returns the server's notices. */
export async function sendUnsent(conversation: Conversation, id: string): Promise<string[]> {
  const notices: string[] = []
  for (const { text, key } of conversation.memory.unsent ?? []) {
    try {
      const { notice, notice_code } = await conversation.server.perform('sendMessage', { id, text }, key)
      // The agent hears of a return to Act in its next briefing, and the user expects it.
      if (notice && notice_code !== 'follow_up') notices.push(notice)
    } catch (error) {
      // A message that can never be accepted must not hold up every later call.
      if (!isActgateError(error) || !['invalid_request', 'too_large'].includes(error.code)) throw error
    }
    conversation.remember({ unsent: conversation.memory.unsent?.filter((each) => each.key !== key) ?? [] })
  }
  if (conversation.hasUnsentStop()) {
    const { notice } = await conversation.server.perform('sendMessage', { id, text: 'stop' })
    if (notice) notices.push(notice)
    conversation.markUnsentStop(false)
  }
  return notices
}

export async function brief(
  conversation: Conversation,
  id: string,
  detail: 'start' | 'status' | 'news',
): Promise<string> {
  const { briefingDue } = conversation.memory
  const request = { id, detail: briefingDue && briefingDue !== 'news' ? briefingDue : detail }
  const { text, run } = await conversation.server.perform('getBriefing', request)
  if (briefingDue) conversation.remember({ briefingDue: undefined })
  const needsSandbox = request.detail === 'start' && !(run.project.enforcement === 'watch' && run.allows_diff)
  return needsSandbox ? paragraphs(text, await sandboxBriefing(conversation, id)) : text
}

/** The updates that the agent has not received yet. Each is delivered only once, so a sub-agent gets none. */
export async function pendingBriefing(conversation: Conversation, id: string): Promise<string> {
  const { memory, event, translator } = conversation
  if (event.subagent) return ''
  const untold = translator.missesContextAtPrompt ? memory.untold : undefined
  if (untold) conversation.remember({ untold: undefined })
  // The briefing stays due, and a failure here must not change a decision that is already on the tape.
  return paragraphs(untold, memory.briefingDue && (await brief(conversation, id, 'news').catch(() => '')))
}
