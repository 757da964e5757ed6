// Adds up a file's diffs without having the file. A weave lists every line that any of them showed, in order, and
// notes for each whether it belongs to the old side of the sum, to the new side, and to the file as it is now.
import { changedIndexes, diffLines } from './lines'
import { isConflictMarker } from './merge'
import { type DiffLine, formatHunks, type Hunk } from './unified'

export interface WovenLine {
  /** Null for a line that no diff has shown. */
  text: string | null
  isOld: boolean
  isNew: boolean
  isPresent: boolean
  /** The run added this line and git removed it, as a rebase does until it has replayed the run's commit. */
  isSetAside?: boolean
}

/**
 * Whose diff it is. The run's own goes into the sum. A person's is kept out of both sides, so that the sum still applies
 * to the commit that the run began on. What git brought in goes onto both sides, as a rebase would put it.
 */
export type Author = 'run' | 'person' | 'git'

export interface SummedDiff {
  hunks: string
  additions: number
  deletions: number
}

/** A weave holds an entry for every line down to the last one that was changed. */
export const MOST_WOVEN_LINES = 200_000

export function weaveIn(weave: readonly WovenLine[], hunks: readonly Hunk[], author: Author): WovenLine[] {
  const result: WovenLine[] = []
  const brought: WovenLine[] = []
  let index = 0
  let passed = 0
  const copyAbsent = (): void => {
    for (let line = weave[index]; line && !line.isPresent; line = weave[++index]) result.push(line)
  }
  const nextPresent = (text: string | null): WovenLine => {
    copyAbsent()
    const known = weave[index++] ?? { text, isOld: true, isNew: true, isPresent: true }
    const line = { ...known, text: known.text ?? text }
    passed += 1
    result.push(line)
    return line
  }
  for (const hunk of hunks) {
    while (passed < hunk.oldStart) nextPresent(null)
    for (const block of blocksOf(hunk.lines)) {
      if (block[0]?.sign === ' ') {
        for (const { text } of block) nextPresent(text)
        continue
      }
      const start = result.length
      const removed = block.filter(({ sign }) => sign === '-').map(({ text }) => nextPresent(text))
      copyAbsent()
      const added = block.filter(({ sign }) => sign === '+').map(({ text }) => text)
      for (const line of replaceLines(removed, added, result.slice(start), author)) {
        result.push(line)
        brought.push(line)
      }
    }
  }
  const whole = result.concat(weave.slice(index))
  if (author === 'git') bringBack(whole, brought)
  return whole
}

/** When git puts back a line that the run had added, as a rebase does, the line counts as the run's addition again. */
function bringBack(weave: readonly WovenLine[], brought: readonly WovenLine[]): void {
  const setAside = new Map<string | null, WovenLine[]>()
  for (const line of weave.filter(({ isSetAside }) => isSetAside)) {
    const sameText = setAside.get(line.text) ?? []
    sameText.push(line)
    setAside.set(line.text, sameText)
  }
  for (const line of brought) {
    const earlier = setAside.get(line.text)?.pop()
    if (!earlier) continue
    earlier.isSetAside = false
    line.isOld = false
  }
}

/** Splits a hunk into its stretches of context and of changes. */
function blocksOf(lines: readonly DiffLine[]): DiffLine[][] {
  const blocks: DiffLine[][] = []
  for (const line of lines) {
    const last = blocks.at(-1)
    if (last && (last[0]?.sign === ' ') === (line.sign === ' ')) last.push(line)
    else blocks.push([line])
  }
  return blocks
}

/** Marks the removed lines, and returns new entries for the added lines. `nearby` is the stretch of the weave being replaced. */
function replaceLines(
  removed: WovenLine[],
  added: string[],
  nearby: WovenLine[],
  author: Author,
): WovenLine[] {
  const removedByRun = nearby.filter(({ isOld, isNew }) => isOld && !isNew)
  const addedTexts = new Set(added)
  const isConflict = author === 'git' && added.some(isConflictMarker)
  // Where someone else rewrites or takes back the run's own lines, the sum shows the lines as they ended up.
  const touchesRun =
    removed.some(({ isOld, isNew }) => isNew && !isOld) ||
    removedByRun.some(({ text }) => addedTexts.has(text ?? ''))
  const counted = touchesRun && !isConflict ? 'run' : author
  // In a conflict, the other side has replaced the lines that the run had replaced too.
  if (isConflict) for (const line of removedByRun) line.isOld = false
  for (const line of removed) {
    line.isPresent = false
    line.isSetAside = author === 'git' && line.isNew && !line.isOld
    if (counted !== 'person') line.isNew = false
    if (counted === 'git') line.isOld = false
  }
  return added.map((text) => {
    const isBrought = counted === 'git' && !(isConflict && isConflictMarker(text))
    return { text, isOld: isBrought, isNew: isBrought || counted === 'run', isPresent: true }
  })
}

export function sideOf(weave: readonly WovenLine[], side: 'isOld' | 'isNew'): string[] {
  return weave.flatMap((line) => (line[side] ? [line.text ?? ''] : []))
}

export function summedDiff(weave: readonly WovenLine[]): SummedDiff {
  const sum = { hunks: '', additions: 0, deletions: 0 }
  const offsets = { old: 0, new: 0 }
  const kept = weave.filter(({ isOld, isNew }) => isOld || isNew)
  let start = 0
  for (let end = 0; end <= kept.length; end += 1) {
    if (end < kept.length && kept[end]?.text !== null) continue
    const part = kept.slice(start, end)
    const [before, after] = [sideOf(part, 'isOld'), sideOf(part, 'isNew')]
    // `git apply` takes a hunk with no context below it for the end of the file, so an unchanged last line stays context.
    const compared = part.at(-1)?.isOld && part.at(-1)?.isNew ? -1 : undefined
    const diff = part.length === 0 ? [] : diffLines(before.slice(0, compared), after.slice(0, compared))
    const { added, removed } = changedIndexes(diff)
    sum.hunks += formatHunks(before, after, diff, offsets)
    sum.additions += added.length
    sum.deletions += removed.length
    offsets.old += before.length + 1
    offsets.new += after.length + 1
    start = end + 1
  }
  return sum
}
