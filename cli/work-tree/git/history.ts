import type { Difference } from '../content'
import type { Snapshot } from '../snapshot'
import { git, gitLines } from './run'
import { differences } from './trees'

/** One move of HEAD. */
export interface Move {
  differences: Map<string, Difference>
  /** Whether the move made this path's content, rather than brought it from elsewhere. */
  isAuthored(path: string): boolean
}

export const MARKER_LENGTH = 10
const MOST_MOVES = 2000
const BRINGS_CONTENT = /^(?:checkout|pull|merge|rebase|clone|initial pull|branch)\b/i

/** The newest entries of HEAD's log, each `COMMIT TIME MESSAGE`. */
export function readHeadLog(root: string, count: number): Promise<string[]> {
  return gitLines(root, ['log', '-g', `-n${count}`, '--date=unix', '--format=%H %gd %gs', 'HEAD', '--'])
}

/** How HEAD went from one snapshot to the next, oldest move first. */
export async function movesBetween(root: string, before: Snapshot, after: Snapshot): Promise<Move[]> {
  const entries = await entriesBetween(root, before, after)
  const moves: Move[] = []
  let from = before.head
  for (const [index, entry] of entries.entries()) {
    const { to, message } = entry
    const next = entries[index + 1]
    // Only the ends of a rebase matter, however many commits it replays.
    if (next && BRINGS_CONTENT.test(message) && BRINGS_CONTENT.test(next.message)) continue
    moves.push({
      differences: await differences(root, from, to),
      isAuthored: await authorship(root, from, entry),
    })
    from = to
  }
  return moves
}

interface LogEntry {
  to: string | null
  message: string
}

async function entriesBetween(root: string, before: Snapshot, after: Snapshot): Promise<LogEntry[]> {
  if (before.head !== after.head) {
    return (await loggedSince(root, before, after)) ?? [await guessEntry(root, before, after)]
  }
  if (before.headLog.join() === after.headLog.join()) return []
  // HEAD is back where it was, which matters only if it left a commit on the way.
  const entries = (await loggedSince(root, before, after)) ?? []
  return entries.some(({ message }) => message.startsWith('commit')) ? entries : []
}

async function loggedSince(root: string, before: Snapshot, after: Snapshot): Promise<LogEntry[] | null> {
  const log = await readHeadLog(root, MOST_MOVES)
  const positionOf = (marker: readonly string[]): number => {
    const text = marker.join('\n')
    const position = log.findIndex((_, index) => log.slice(index, index + MARKER_LENGTH).join('\n') === text)
    return marker.length === 0 && before.head === null ? log.length : position
  }
  const end = positionOf(before.headLog)
  const start = positionOf(after.headLog)
  const entries = (start < 0 || end < 0 ? [] : log.slice(start, end)).reverse().map((line) => {
    const [to = '', , ...words] = line.split(' ')
    return { to, message: words.join(' ') }
  })
  return entries.at(-1)?.to === after.head ? entries : null
}

/** Without a log, a commit that is newer than the earlier snapshot is taken to have been made here. */
async function guessEntry(root: string, before: Snapshot, after: Snapshot): Promise<LogEntry> {
  const [seconds] = after.head ? await gitLines(root, ['log', '-1', '--format=%ct', after.head, '--']) : []
  const isNew = Number(seconds) >= Math.floor(before.takenAt / 1000)
  return { to: after.head, message: isNew ? 'commit' : 'checkout' }
}

async function authorship(root: string, from: string | null, entry: LogEntry): Promise<Move['isAuthored']> {
  const { to, message } = entry
  if (from === null && message.startsWith('commit')) return () => true
  if (to === null || BRINGS_CONTENT.test(message)) return () => false
  if (message.startsWith('reset') && from !== null) {
    const lost = await gitLines(root, ['rev-list', '-n1', from, '--not', to, '--branches', '--remotes', '--'])
    return () => lost.length > 0
  }
  if (message.startsWith('commit (merge)')) {
    const inNoParent = await git(root, ['diff-tree', '-r', '-c', '-z', '--name-only', '--no-commit-id', to])
    const paths = new Set(inNoParent.split('\0'))
    return (path) => paths.has(path)
  }
  return () => true
}
