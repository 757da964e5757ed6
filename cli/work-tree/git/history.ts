import type { Difference } from '../content'
import type { Snapshot } from '../snapshot-types'
import { mergedRange } from './progress'
import { gitLines } from './run'
import { contentsAt, differences } from './trees'

/** One move of HEAD. */
export interface Move {
  differences: Map<string, Difference>
  /**
   * `commit` records new work. `brought` takes content from elsewhere, as a checkout, a pull or a rebase does. `reset` moves
   * HEAD, and may leave the edits of the dropped commits in the work tree.
   */
  kind: 'commit' | 'brought' | 'reset'
  /** Of a reset: the edits of the commits that no branch holds any more. */
  lost?: Map<string, Difference>
  /** Of a merge commit: the paths at which it differs from both of its parents. */
  only?: ReadonlySet<string>
  /** Of a commit that concludes a merge or a step of a rebase: the edits that git was putting onto HEAD. */
  replayed?: Map<string, Difference>
  /** The commit is a cherry-pick. */
  isCopy?: boolean
}

export const MARKER_LENGTH = 10
const MOST_MOVES = 2000
const MOST_COMPARED_COMMITS = 20
const BRINGS_CONTENT = /^(?![^:]*\(continue\))(?:checkout|pull|merge|rebase|clone|initial pull|branch)\b/i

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
    const move = { differences: await differences(root, from, to), ...(await kindOfMove(root, from, entry)) }
    // Resolving a conflict in favour of HEAD leaves the file unchanged. List the file anyway, because someone made that choice.
    const kept = [...(move.replayed?.keys() ?? [])].filter((path) => !move.differences.has(path))
    const contents = await contentsAt(root, to, kept)
    for (const path of kept)
      move.differences.set(path, { from: contents.get(path) ?? null, to: contents.get(path) ?? null })
    moves.push(move)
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
  return entries.some(({ message }) => /^(?:commit|cherry-pick|revert|am)\b/.test(message)) ? entries : []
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

async function kindOfMove(
  root: string,
  from: string | null,
  { to, message }: LogEntry,
): Promise<Omit<Move, 'differences'>> {
  if (from === null && message.startsWith('commit')) return { kind: 'commit' }
  if (from === null || to === null || BRINGS_CONTENT.test(message)) return { kind: 'brought' }
  if (message.startsWith('reset')) {
    const lost = await gitLines(root, ['rev-list', '-n1', from, '--not', to, '--branches', '--remotes', '--'])
    const range = lost.length > 0 ? await mergedRange(root, to, from) : null
    return { kind: 'reset', lost: range ? await differences(root, ...range) : new Map() }
  }
  if (message.startsWith('commit (merge)')) {
    const [theirs = to] = await gitLines(root, ['rev-parse', `${to}^2`])
    const range = await mergedRange(root, from, theirs)
    const only = new Set((await differences(root, theirs, to)).keys())
    return { kind: 'commit', only, replayed: range ? await differences(root, ...range) : new Map() }
  }
  if (/^[^:]*\(continue\)/.test(message)) {
    const original = await findOriginal(root, to)
    return original
      ? { kind: 'commit', replayed: await differences(root, `${original}^`, original) }
      : { kind: 'commit' }
  }
  return { kind: 'commit', isCopy: /^(?:cherry-pick|commit \(cherry-pick\))/.test(message) }
}

/** Where HEAD stood before the rebase that made this commit. */
async function tipBeforeRebase(root: string, commit: string): Promise<string | undefined> {
  const log = await readHeadLog(root, MOST_MOVES)
  const made = log.findLastIndex((line) => line.startsWith(commit))
  const start = log.findIndex((line, index) => index > made && /^[^:]*\(start\)/.test(line))
  return made < 0 || start < 0 ? undefined : log[start + 1]?.slice(0, commit.length)
}

/** The commit that a rebase has replayed as this one. It has the same author's date and the same subject. */
async function findOriginal(root: string, commit: string): Promise<string | undefined> {
  const format = '--format=%H %at %s'
  const [replayed = ''] = await gitLines(root, ['log', '-n1', format, commit, '--'])
  // The reflog also holds the copies that other rebases have made of the commit, so it is searched last.
  for (const tip of [await tipBeforeRebase(root, commit), '--reflog']) {
    const range = [`-n${MOST_MOVES}`, '--min-parents=1', format, tip ?? commit, '--not', commit]
    const candidates = await gitLines(root, ['log', ...range, '--'])
    const alike = candidates
      .filter((line) => line.slice(commit.length) === replayed.slice(commit.length))
      .map((line) => line.slice(0, commit.length))
    if (alike.length > 0) return alike.length === 1 ? alike[0] : mostSimilar(root, commit, alike)
  }
  return undefined
}

/**
 * Picks the candidate commit whose changed lines best match those of `commit`. Date and subject are not enough, because a
 * script can make several commits with the same subject in one second.
 */
async function mostSimilar(root: string, commit: string, candidates: string[]): Promise<string | undefined> {
  const changedLines = async (id: string): Promise<string[]> =>
    (await gitLines(root, ['diff-tree', '-p', '-U0', `${id}^`, id, '--'])).filter((line) =>
      /^[-+]/.test(line),
    )
  const own = new Set(await changedLines(commit))
  let best = { id: candidates[0], score: Number.NEGATIVE_INFINITY }
  for (const id of candidates.slice(0, MOST_COMPARED_COMMITS)) {
    const score = (await changedLines(id)).reduce((sum, line) => sum + (own.has(line) ? 1 : -1), 0)
    if (score >= best.score) best = { id, score }
  }
  return best.id
}
