import { realpathSync } from 'node:fs'
import { basename, dirname, join, relative, resolve, sep } from 'node:path'
import { changedIndexes, diffLines, splitLines } from '@/lib/domain/diff/lines'
import type { Call } from './context'
import type { Checkout } from './state/checkout'
import type { Ledger, OpenCall, SeenChange } from './state/ledger'
import { joined, textsOf } from './texts'

/** A call that has been open this long has probably lost its client. Other runs no longer list it as an overlapping call. */
const PRESUMED_RUNNING_MS = 30 * 60 * 1000

/** Finds an open call by its id or key. The newest match wins, because an older one is a call whose after-hook never fired. */
export function findCall(ledger: Ledger, runId: string, call: Call): OpenCall | undefined {
  return ledger.calls.findLast(
    (open) => open.runId === runId && (open.id && call.id ? open.id === call.id : open.key === call.key),
  )
}

export function isPresumedRunning(call: OpenCall): boolean {
  return call.abandonedAt === undefined && Date.now() - call.startedAt < PRESUMED_RUNNING_MS
}

/** Gives each change to the open calls that could have made it, and returns those that none could. */
export function assignChanges(ledger: Ledger, changes: readonly SeenChange[]): SeenChange[] {
  return changes.filter((change) => {
    const candidates = ledger.calls.filter((call) => couldWrite(call, change))
    for (const call of candidates) {
      const others = candidates.filter(
        (other) => other !== call && (other.runId === call.runId || isPresumedRunning(other)),
      )
      const overlapping = others.map((other) => ({ run_id: other.runId, seq: other.seq }))
      call.changes.push({ ...change, ...(overlapping.length > 0 ? { overlapping } : {}) })
    }
    return candidates.length === 0
  })
}

/**
 * Returns the changes that are assigned only to other runs' open calls, and marks them as shown on this run. If those runs'
 * clients were killed, nobody would ever report the changes. So this run lists them as unattributed until the call ends.
 */
export function changesToShow(ledger: Ledger, runId: string): SeenChange[] {
  const shown = new Map<string, SeenChange>()
  for (const change of ledger.calls.flatMap((call) => call.changes)) {
    if (
      change.isReported ||
      change.shownOn !== undefined ||
      change.overlapping?.some((call) => call.run_id === runId)
    )
      continue
    change.shownOn = runId
    const { overlapping: _overlapping, ...plain } = change
    shown.set(identity(change), plain)
  }
  return joinedByPath([...shown.values()])
}

/** Ends a call and returns its changes. No other call of its run will report them again. */
export function endCall(ledger: Ledger, call: OpenCall, unfinished = false): SeenChange[] {
  ledger.calls = ledger.calls.filter((other) => other !== call)
  const reported = new Set(call.changes.map(identity))
  for (const other of ledger.calls.filter(({ runId }) => runId === call.runId)) {
    other.changes = other.changes.filter((change) => !reported.has(identity(change)))
  }
  for (const change of unfinished ? [] : ledger.calls.flatMap(({ changes }) => changes)) {
    if (reported.has(identity(change))) change.isReported = true
  }
  return call.changes
}

/**
 * Whether a change can be the work of a call whose after-hook never fired. The person may have declined the call and then
 * edited the file themselves, so a file tool counts only if its input contains the changed lines.
 */
export async function isWorkOfUnfinished(
  checkout: Checkout,
  call: OpenCall,
  change: SeenChange,
): Promise<boolean> {
  if ((change.time ?? 0) - call.startedAt > PRESUMED_RUNNING_MS) return false
  if (!call.paths) return true
  const [before, after] = (await textsOf(checkout, [change.from, change.to])).map((text) =>
    splitLines(text ?? ''),
  )
  const { added, removed } = changedIndexes(diffLines(before ?? [], after ?? []))
  const lines =
    added.length > 0 ? added.map((index) => after?.[index]) : removed.map((index) => before?.[index])
  const texts = lines
    .map((line) =>
      Buffer.from(line ?? '', 'latin1')
        .toString()
        .trim(),
    )
    .filter(Boolean)
  return texts.length > 0 && texts.every((text) => call.text?.includes(text))
}

export function joinedByPath(changes: readonly SeenChange[]): SeenChange[] {
  const byPath = new Map<string, SeenChange[]>()
  for (const change of changes) byPath.set(change.path, [...(byPath.get(change.path) ?? []), change])
  return [...byPath.values()].flatMap((edits) => joined(edits))
}

function identity({ path, from, to }: SeenChange): string {
  return `${from} ${to} ${path}`
}

/** A file tool's paths as git names them: from the root, both the name itself and where a symlink of that name leads. */
export function pathsFromRoot(root: string, paths: readonly string[]): string[] {
  const named = paths
    .map((path) => resolve(root, path))
    .flatMap((path) => [throughSymlinks(path), join(throughSymlinks(dirname(path)), basename(path))])
    .map((path) => relative(root, path).split(sep).join('/'))
    .map((path) => (process.platform === 'darwin' ? path.normalize('NFC') : path))
    .filter((path) => !/^(?:\.\.(?:\/|$)|[a-z]:)/i.test(path))
  // Where the file system ignores case, the first spelling is the file's own.
  const isRespelling = (path: string, index: number): boolean =>
    index > 0 && fold(named[index - 1] ?? '') === fold(path) && process.platform !== 'linux'
  return [...new Set(named.filter((path, index) => !isRespelling(path, index)))]
}

function throughSymlinks(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return dirname(path) === path ? path : join(throughSymlinks(dirname(path)), basename(path))
  }
}

export function couldWrite(
  { paths, abandonedAt }: OpenCall,
  { path, time = Date.now() }: SeenChange,
): boolean {
  if (abandonedAt !== undefined && time >= abandonedAt) return false
  const folded = fold(path)
  return (
    !paths ||
    paths.map(fold).some((named) => named === '' || folded === named || folded.startsWith(`${named}/`))
  )
}

/** On macOS and Windows, a tool may spell a name differently from git. */
function fold(path: string): string {
  return path.normalize('NFC').toLowerCase()
}
