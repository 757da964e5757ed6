import { realpathSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import type { Call } from './context'
import type { Ledger, OpenCall, SeenChange } from './state/ledger'

/** A call this old has most likely lost its client, and no longer speaks for what other runs see. */
const PRESUMED_RUNNING_MS = 30 * 60 * 1000

/** The newest match, since an older one with the same key is a call whose after-hook never fired. */
export function findCall(ledger: Ledger, runId: string, call: Call): OpenCall | undefined {
  return ledger.calls.findLast(
    (open) => open.runId === runId && (open.id && call.id ? open.id === call.id : open.key === call.key),
  )
}

/** Gives each change to the open calls that could have made it, and returns those that none could. */
export function assignChanges(ledger: Ledger, runId: string, changes: readonly SeenChange[]): SeenChange[] {
  const now = Date.now()
  const unattributed: SeenChange[] = []
  for (const change of changes) {
    const candidates = ledger.calls.filter((call) => couldWrite(call, change.path))
    const running = candidates.filter(
      (call) => call.runId === runId || now - call.startedAt < PRESUMED_RUNNING_MS,
    )
    for (const call of candidates) {
      const others = running.filter((other) => other !== call)
      const overlapping = others.map((other) => ({ run_id: other.runId, seq: other.seq }))
      call.changes.push(overlapping.length > 0 ? { ...change, overlapping } : change)
    }
    if (running.length === 0) unattributed.push(change)
  }
  return unattributed
}

/** Ends a call and returns its changes, one for each path. No other call of its run will report them again. */
export function endCall(ledger: Ledger, call: OpenCall): SeenChange[] {
  ledger.calls = ledger.calls.filter((other) => other !== call)
  const identity = ({ path, from, to }: SeenChange): string => `${from} ${to} ${path}`
  const reported = new Set(call.changes.map(identity))
  for (const other of ledger.calls.filter(({ runId }) => runId === call.runId)) {
    other.changes = other.changes.filter((change) => !reported.has(identity(change)))
  }
  const net = new Map<string, SeenChange>()
  for (const change of call.changes) {
    const first = net.get(change.path) ?? change
    net.set(change.path, { ...change, from: first.from })
  }
  return [...net.values()].filter(({ from, to }) => from !== to)
}

/** A file tool's paths as git names them: from the root, both as given and through any symlinks. */
export function pathsFromRoot(root: string, paths: readonly string[]): string[] {
  return paths
    .flatMap((path) => [resolve(root, path), throughSymlinks(resolve(root, path))])
    .map((path) => fold(relative(root, path).split(sep).join('/')))
}

function throughSymlinks(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return dirname(path) === path ? path : join(throughSymlinks(dirname(path)), basename(path))
  }
}

function couldWrite({ paths }: OpenCall, path: string): boolean {
  const folded = fold(path)
  return !paths || paths.some((named) => named === '' || folded === named || folded.startsWith(`${named}/`))
}

/** On macOS and Windows, a tool may spell a name differently from git. */
function fold(path: string): string {
  return path.normalize('NFC').toLowerCase()
}
