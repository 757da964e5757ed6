import { homedir } from 'node:os'
import { isAbsolute, relative, resolve, sep } from 'node:path'
import { CLIENTS } from '@/clients'
import { realPath } from '../connection/checkout'
import { stateFolder } from '../connection/files'
import type { WorkTreeContext } from '../work-tree'
import type { Conversation } from './conversation'
import type { ToolCall } from './events'

/** Where a call runs. */
export interface CallLocation {
  root: string
  /** Relative to the root, or absolute when it lies outside. */
  cwd: string
  home: string
}

export function locationOf(conversation: Conversation, call?: ToolCall): CallLocation {
  const folder = realPath(resolve(conversation.event.cwd, call?.folder ?? '.'))
  // A file tool may reach into a linked worktree, whose paths count from its own root.
  const written = call?.kind === 'write' ? call.paths?.[0] : undefined
  const checkout = conversation.checkoutAt(written === undefined ? folder : resolve(folder, written))
  const root = checkout?.root ?? conversation.memory.root
  return { root, cwd: relativeToRoot(root, folder), home: homedir() }
}

/** Relative to the root with forward slashes, or unchanged when it lies outside. */
export function relativeToRoot(root: string, path: string): string {
  const rest = relative(root, path)
  const isOutside = rest === '..' || rest.startsWith(`..${sep}`) || isAbsolute(rest)
  return isOutside ? path : rest.replaceAll(sep, '/') || '.'
}

/** The client's own plan and memory folders that a file tool writes to. */
export function ownFoldersOf(conversation: Conversation, call: ToolCall, home: string): string[] {
  const paths = (call.paths ?? []).map((path) => resolve(conversation.event.cwd, path).split(sep))
  const folders = CLIENTS[conversation.translator.client].ownFolders(home, process.env).flatMap((pattern) => {
    const names = resolve(pattern).split(sep)
    const inside = paths.filter((path) => names.every((name, index) => name === '*' || name === path[index]))
    return inside.map((path) => path.slice(0, names.length).join(sep))
  })
  return [...new Set(folders)]
}

export function workTreeContext({ server }: Conversation, runId: string, root: string): WorkTreeContext {
  return {
    root,
    runId,
    stateFolder: stateFolder(),
    send: (path, body, key) => server.send('POST', path, body, key),
  }
}

/** How the work-tree check pairs the moments before and after a call. */
export function callIdentity({ id, tool, command, paths }: ToolCall): { id?: string; key: string } {
  return { ...(id === undefined ? {} : { id }), key: JSON.stringify([tool, command ?? paths ?? null]) }
}
