// Starts and ends the work-tree check around a permitted call, and reports a command's exit code to the server.
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { checkoutOf, realPath } from '../../connection/checkout'
import { stateFolder } from '../../connection/files'
import { hasOpenCalls } from '../../work-tree/pending'
import type { Conversation } from '../conversation'
import type { ToolCall } from '../events'
import { type CallLocation, callIdentity, locationOf, workTreeContext } from '../location'
import { keepBranchCurrent } from '../run'

const EXIT_CODE_PATIENCE_MS = 1000

export async function startWatching(
  conversation: Conversation,
  call: ToolCall,
  place: CallLocation,
  { runId, seq }: { runId: string; seq: number },
): Promise<void> {
  const { beforeCall } = await import('../lazy/work-tree')
  const paths =
    call.kind === 'write' ? call.paths?.map((path) => resolve(place.root, place.cwd, path)) : undefined
  await beforeCall(workTreeContext(conversation, runId, place.root), {
    ...{ ...callIdentity(call), seq, paths },
    text: paths && textsIn(call.input).join('\n'),
    otherRoots: await workTreesNamedBy(conversation, call, place),
  })
}

/** Returns what the agent should hear of the call's changes. */
export async function stopWatching(
  conversation: Conversation,
  call: ToolCall,
  runId: string,
): Promise<string | null> {
  if (call.kind === 'read' || !hasOpenCalls(stateFolder(), runId)) return null
  const { afterCall } = await import('../lazy/work-tree')
  const place = locationOf(conversation, call)
  const mayMakeWorkTree = /\bworktree\s+add\b/.test(call.command ?? '')
  const otherRoots = mayMakeWorkTree ? await workTreesNamedBy(conversation, call, place) : []
  const drift = await afterCall(workTreeContext(conversation, runId, place.root), {
    ...callIdentity(call),
    otherRoots,
  })
  // The end of the turn tries again.
  await keepBranchCurrent(conversation, runId).catch(() => {})
  return drift
}

/** An exit code that cannot be sent is dropped, and the command then shows without one. */
export async function reportExitCode({ server }: Conversation, call: ToolCall, id: string): Promise<void> {
  const { kind, command, exitCode } = call
  if (kind !== 'shell' || command === undefined || exitCode === undefined) return
  server.patienceMs = EXIT_CODE_PATIENCE_MS
  const request = { id, command, call_id: call.id?.slice(0, 200), exit_code: exitCode }
  await server.perform('reportExitCode', request, null).catch(() => {})
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : []
}

/** The roots of the repository's work trees that a call writes into, runs in or names. */
async function workTreesNamedBy(
  { memory }: Conversation,
  call: ToolCall,
  place: CallLocation,
): Promise<string[]> {
  const { repository } = memory
  if (repository === null || !existsSync(join(repository, 'worktrees'))) return []
  const folder = realPath(resolve(place.root, place.cwd))
  const paths = (call.paths ?? []).map((path) => resolve(folder, path))
  if (call.kind === 'shell' && call.command !== undefined) {
    paths.push(
      ...Object.values((await import('../lazy/classify')).reachOfCommand(call.command, folder)).flat(),
    )
  }
  return [...new Set(paths.flatMap((path) => checkoutOf(repository, path)?.root ?? []))]
}
