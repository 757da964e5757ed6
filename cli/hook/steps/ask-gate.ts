import { tmpdir } from 'node:os'
import type { AnswerOf, RequestOf } from '@/lib/contracts/operations'
import { isActgateError } from '@/lib/domain/errors'
import type { Conversation } from '../conversation'
import type { ToolCall } from '../events'
import { ownFoldersOf, type Place } from '../place'
import { openRun } from '../run'

type Decision = AnswerOf<'checkToolCall'> & { runId: string }

const LONGEST_NAME = 200

/** Asks about a call. If its run is gone or was swapped, asks again on the run that took its place. */
export async function askGate(
  conversation: Conversation,
  runId: string,
  call: ToolCall,
  place: Place,
): Promise<Decision> {
  try {
    const decision = await ask(conversation, runId, call, place)
    if (decision.code !== 'run_swapped') return decision
  } catch (error) {
    if (!isActgateError(error) || error.code !== 'not_found') throw error
  }
  return ask(conversation, (await openRun(conversation)).id, call, place)
}

async function ask(conversation: Conversation, id: string, call: ToolCall, place: Place): Promise<Decision> {
  const { server, event, memory } = conversation
  const { kind, paths, command } = call
  const ownFolders = kind === 'write' ? ownFoldersOf(conversation, call, place.home) : undefined
  const question: RequestOf<'checkToolCall'> = {
    ...place,
    id,
    kind,
    paths,
    command,
    tool: call.tool.slice(0, LONGEST_NAME),
    call_id: call.id?.slice(0, LONGEST_NAME),
    subagent: event.subagent?.slice(0, LONGEST_NAME),
    own_folders: ownFolders,
    can_inspect: true,
    // Actgate's own tools bring the news themselves.
    check_news: !event.subagent && !call.ownTool,
  }
  // A read that is recorded twice does no harm, and a key costs the server two statements.
  const answer = await server.perform('checkToolCall', question, kind === 'read' ? null : undefined)
  if (answer.decision !== 'inspect') return { ...answer, runId: id }

  const { inspectPaths, withRealPaths } = await import('../lazy/inspect')
  const informed = await server.perform('checkToolCall', {
    ...question,
    path_facts: await inspectPaths(answer.inspect ?? [], place.root, memory.repository),
    own_folders: ownFolders && withRealPaths(ownFolders),
    temporary_folders: withRealPaths(process.platform === 'win32' ? [tmpdir()] : [tmpdir(), '/tmp']),
  })
  return { ...informed, runId: id }
}
