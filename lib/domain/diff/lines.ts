import { diffArrays } from 'diff'

/** The old lines from `oldStart` up to `oldEnd` became the new lines from `newStart` up to `newEnd`. All count from 0. */
export interface Replacement {
  oldStart: number
  oldEnd: number
  newStart: number
  newEnd: number
}

/** A line, and its index in its text. */
type Numbered = readonly [index: number, line: string]
type Match = [oldIndex: number, newIndex: number]

/** The time of a diff grows with the square of this, so a larger change is split and compared in parts. */
const MOST_EDITS = 1500

/** Each line keeps its line ending, so that joining them gives the text back. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? []
}

/** The shortest list of replacements that turns one text into the other. */
export function diffLines(before: readonly string[], after: readonly string[]): Replacement[] {
  const replacements: Replacement[] = []
  const end: Match = [before.length, after.length]
  let [oldStart, newStart] = [0, 0]
  for (const [oldEnd, newEnd] of [...matchLines([...before.entries()], [...after.entries()]), end]) {
    if (oldEnd > oldStart || newEnd > newStart) replacements.push({ oldStart, oldEnd, newStart, newEnd })
    oldStart = oldEnd + 1
    newStart = newEnd + 1
  }
  return replacements
}

function matchLines(before: readonly Numbered[], after: readonly Numbered[]): Match[] {
  const shorter = Math.min(before.length, after.length)
  let head = 0
  while (head < shorter && before[head]?.[1] === after[head]?.[1]) head += 1
  let tail = 0
  while (head + tail < shorter && before.at(-1 - tail)?.[1] === after.at(-1 - tail)?.[1]) tail += 1
  const oldMiddle = before.slice(head, before.length - tail)
  const newMiddle = after.slice(head, after.length - tail)
  return [
    ...paired(before.slice(0, head), after.slice(0, head)),
    // Leaving out the lines that only one side has makes a rewrite of a whole file cheap.
    ...matchShared(alsoIn(oldMiddle, newMiddle), alsoIn(newMiddle, oldMiddle)),
    ...paired(before.slice(before.length - tail), after.slice(after.length - tail)),
  ]
}

function matchShared(before: Numbered[], after: Numbered[]): Match[] {
  const parts = diffArrays(before.map(textOf), after.map(textOf), { maxEditLength: MOST_EDITS })
  if (!parts) return matchInHalves(before, after)
  let [oldAt, newAt] = [0, 0]
  return parts.flatMap(({ added, removed, count }) => {
    const [oldStart, newStart] = [oldAt, newAt]
    if (!added) oldAt += count
    if (!removed) newAt += count
    return added || removed ? [] : paired(before.slice(oldStart, oldAt), after.slice(newStart, newAt))
  })
}

/** Splits both texts at a line past the middle that the old text has only once. Without one, nothing matches. */
function matchInHalves(before: Numbered[], after: Numbered[]): Match[] {
  const counts = new Map<string, number>()
  for (const [, line] of before) counts.set(line, (counts.get(line) ?? 0) + 1)
  const oldAt = before.findIndex(([, line], index) => index >= before.length / 2 && counts.get(line) === 1)
  if (oldAt < 0) return []
  const newAt = after.findIndex(([, line]) => line === before[oldAt]?.[1])
  return [
    ...matchLines(before.slice(0, oldAt), after.slice(0, newAt)),
    ...matchLines(before.slice(oldAt), after.slice(newAt)),
  ]
}

function textOf([, line]: Numbered): string {
  return line
}

function alsoIn(lines: readonly Numbered[], others: readonly Numbered[]): Numbered[] {
  const known = new Set(others.map(textOf))
  return lines.filter(([, line]) => known.has(line))
}

function paired(before: readonly Numbered[], after: readonly Numbered[]): Match[] {
  return before.map(([oldIndex], index) => [oldIndex, after[index]?.[0] ?? 0])
}

/** The indexes of the lines that a diff removes from the old text, and of those that it adds in the new one. */
export function changedIndexes(diff: readonly Replacement[]): { removed: number[]; added: number[] } {
  const range = (start: number, end: number): number[] =>
    Array.from({ length: end - start }, (_, offset) => start + offset)
  return {
    removed: diff.flatMap(({ oldStart, oldEnd }) => range(oldStart, oldEnd)),
    added: diff.flatMap(({ newStart, newEnd }) => range(newStart, newEnd)),
  }
}

/** How many lines a diff of two texts adds and removes. */
export function distance(before: string, after: string): number {
  const { removed, added } = changedIndexes(diffLines(splitLines(before), splitLines(after)))
  return removed.length + added.length
}
