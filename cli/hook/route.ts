// Chooses the run whose gate decides a call: that of the repository which the call writes into.
import { dirname, resolve } from 'node:path'
import type { Checkout } from '../connection/checkout'
import { listStoredConnections } from '../connection/store'
import { isWithin } from '../sandbox/job'
import type { Conversation } from './conversation'
import type { ToolCall } from './events'
import { resolveLinks } from './inspect/resolve'
import type { Reach } from './reach'
import type { Session } from './session'
import { saysAct } from './steps/self-approval'

export interface Route {
  /** Null when the call concerns no gated repository. */
  conversation: Conversation | null
  /** The roots of the repositories that it writes into, if there are several. No single gate can decide on that. */
  several?: string[]
}

/** What may lead a command out of its folder: a parent folder, a variable, or an absolute path. */
const MAY_LEAVE = /\.\.|~|\$|`|(^|[^\w./*-]|\s-\w)\/(?!dev\/null)/

export async function routeCall(session: Session, call: ToolCall): Promise<Route> {
  const { home } = session
  if (call.ownTool || saysAct(call)) {
    const visits = session.visits()
    const named = visits.find(({ memory }) => memory.runId && memory.runId === call.input.run_id)
    return { conversation: named ?? home ?? visits.at(-1) ?? null }
  }
  if (call.kind === 'read') return { conversation: home }

  const { written = [], removed = [], named = [], swept = [] } = await reachOf(session, call)
  const inside = (paths: string[]): Checkout[] => paths.flatMap((path) => session.gatedAt(path) ?? [])
  let targets = inside([...written, ...repositoriesBelow(removed, home?.memory.root)])
  // A program that is given a path may do no more than read it. So such paths choose the gate only if no other gate applies.
  if (targets.length === 0 && !home) targets = inside([...named, ...repositoriesBelow(swept)]).slice(0, 1)
  const [first, ...others] = new Map(targets.map((each) => [each.repository, each])).values()
  if (!first) return { conversation: home }
  if (others.length === 0) return { conversation: session.enter(first) }
  return { conversation: home ?? session.enter(first), several: [first, ...others].map(({ root }) => root) }
}

async function reachOf(session: Session, call: ToolCall): Promise<Reach> {
  const folder = resolveLinks(process.cwd(), resolve(session.event.cwd, call.folder ?? '.'))
  const paths = (call.paths ?? []).flatMap((path) => tryResolving(folder, path))
  if (call.kind === 'write') return { written: paths }
  if (call.kind === 'other' || call.command === undefined) {
    const inText = call.command ? (await import('./lazy/classify')).reachOfText(call.command, folder) : []
    return { named: [...paths, folder, ...inText] }
  }
  // Most commands stay inside the conversation's own repository, and then the shell parser need not be loaded.
  const root = session.home?.memory.root
  if (root !== undefined && session.gatedAt(folder)?.root === root && staysIn(root, call.command)) return {}
  return (await import('./lazy/classify')).reachOfCommand(call.command, folder)
}

function staysIn(root: string, command: string): boolean {
  const relative = command
    .split(root)
    .reduce((text, rest) => text + (/^($|[/\s'";])/.test(rest) ? '.' : root) + rest)
  if (MAY_LEAVE.test(relative)) return false
  return !listStoredConnections().some(({ repository }) => isWithin(dirname(dirname(repository)), root))
}

/** A loop of links leads nowhere, so nothing can be written through it. */
function tryResolving(folder: string, path: string): string[] {
  try {
    return [resolveLinks(folder, path.replace(/^~(?=\/)/, process.env.HOME ?? '~'))]
  } catch {
    return []
  }
}

/**
 * The connected repositories inside these folders. A folder that contains `homeRoot`, the conversation's own repository, is
 * skipped because that repository's gate decides about it.
 */
function repositoriesBelow(folders: string[], homeRoot?: string): string[] {
  const others = folders.filter((folder) => homeRoot === undefined || !isWithin(homeRoot, folder))
  if (others.length === 0) return []
  const roots = listStoredConnections().map(({ repository }) => dirname(repository))
  return roots.filter((root) => others.some((folder) => isWithin(root, folder)))
}
