import { tmpdir } from 'node:os'
import { CLIENTS } from '@/clients'
import type { AnswerOf, RequestOf } from '@/lib/contracts/operations'
import { isActgateError } from '@/lib/domain/errors'
import type { Conversation } from '../conversation'
import type { ToolCall } from '../events'
import { factsOfFiles, withRealPaths } from '../inspect/paths'
import { type CallLocation, ownFoldersOf } from '../location'
import { keepNeverRules, knownNeverRules } from '../never-rules'
import { openRun } from '../run'

type Decision = AnswerOf<'checkToolCall'> & { runId: string }

const LONGEST_NAME = 200

/** Asks about a call. If its run is gone or was swapped, asks again on the run that took its place. */
export async function askGate(
  conversation: Conversation,
  runId: string,
  call: ToolCall,
  place: CallLocation,
  canSandbox: boolean,
): Promise<Decision> {
  try {
    const decision = await ask(conversation, runId, call, place, canSandbox)
    if (decision.code !== 'run_swapped') return decision
  } catch (error) {
    if (!isActgateError(error) || error.code !== 'not_found') throw error
  }
  return ask(conversation, (await openRun(conversation)).id, call, place, canSandbox)
}

async function ask(
  conversation: Conversation,
  id: string,
  call: ToolCall,
  place: CallLocation,
  canSandbox: boolean,
): Promise<Decision> {
  const { server, event, memory } = conversation
  const { kind, paths, command } = call
  const request: RequestOf<'checkToolCall'> & CallLocation = {
    ...place,
    id,
    kind,
    paths,
    command,
    tool: call.tool.slice(0, LONGEST_NAME),
    call_id: call.id?.slice(0, LONGEST_NAME),
    subagent: event.subagent?.slice(0, LONGEST_NAME),
    own_folders: kind === 'write' ? ownFoldersOf(conversation, call, place.home) : undefined,
    own_files: call.ownFiles,
    temporary_folders: process.platform === 'win32' ? [tmpdir()] : [tmpdir(), '/tmp'],
    may_use_sh: CLIENTS[conversation.translator.client].mayUseSh,
    can_inspect: true,
    can_sandbox: canSandbox,
    policy_version: knownNeverRules(conversation).policy_version,
    // Actgate's own tools bring the updates themselves.
    check_news: !event.subagent && !call.ownTool,
  }
  const gated = { root: place.root, repository: memory.repository }
  const isPlainEdit = kind === 'write' && !request.own_folders?.length && !call.ownFiles?.length
  const facts = isPlainEdit ? factsOfFiles(paths ?? [], place.cwd, gated) : undefined
  const first = facts
    ? { ...request, file_facts: facts, temporary_folders: withRealPaths(request.temporary_folders ?? []) }
    : request
  // Reads go without an idempotency key: recording a read twice does no harm, and a key costs the server two SQL statements.
  let answer = await server.perform('checkToolCall', first, kind === 'read' ? null : undefined)
  if (answer.decision === 'inspect') {
    const { inspect } = await import('../lazy/inspect')
    const inspection = await inspect(request, answer, memory.repository)
    answer = await server.perform('checkToolCall', inspection.request)
    if (answer.decision === 'allow') inspection.noteAllowed()
  }
  if (answer.never_rules) keepNeverRules(conversation, answer.never_rules)
  return { ...answer, runId: id }
}
