import { diffArrays } from 'diff'

export interface Segment {
  text: string
  changed: boolean
}

export interface DiffLine {
  kind: 'same' | 'removed' | 'added'
  /** In the revision that the line is from. */
  number: number
  segments: Segment[]
}

/** Past these, the whole of a text or a line is shown as replaced, which is still true. */
const MOST_LINE_EDITS = 2000
const MOST_WORD_EDITS = 60
const WORD = / ?[\p{Script=Latin}\d_]+|\s+|./gsu

function linesOf(text: string): string[] {
  return text.replace(/\r\n?/g, '\n').replace(/\n$/, '').split('\n')
}

/** Marks the words that differ, where two lines have enough in common for that to help. */
function markWords(removed: DiffLine, added: DiffLine): void {
  const [before = [], after = []] = [removed, added].map((line) => [
    ...(line.segments[0]?.text.match(WORD) ?? []),
  ])
  const changes = diffArrays(before, after, { maxEditLength: MOST_WORD_EDITS }) ?? []
  const shared = changes.flatMap((change) => (change.added || change.removed ? [] : change.value))
  if (
    shared.length === 0 ||
    shared.join('').length * 2 < Math.min(before.join('').length, after.join('').length)
  )
    return
  const side = (without: 'added' | 'removed'): Segment[] =>
    changes
      .filter((change) => !change[without])
      .map((change) => ({ text: change.value.join(''), changed: change.added || change.removed }))
  removed.segments = side('added')
  added.segments = side('removed')
}

export function diffTexts(beforeText: string, afterText: string): DiffLine[] {
  const before = linesOf(beforeText)
  const after = linesOf(afterText)
  const changes = diffArrays(before, after, { maxEditLength: MOST_LINE_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ]
  const counts = { before: 0, after: 0 }
  let justRemoved: DiffLine[] = []
  return changes.flatMap(({ value, added, removed }) => {
    const changedKind = added ? 'added' : 'removed'
    const first = (removed ? counts.before : counts.after) + 1
    if (!added) counts.before += value.length
    if (!removed) counts.after += value.length
    const lines = value.map(
      (text, index): DiffLine => ({
        kind: added || removed ? changedKind : 'same',
        number: first + index,
        segments: [{ text, changed: false }],
      }),
    )
    for (const [index, old] of justRemoved.entries()) {
      const line = lines[index]
      if (added && line) markWords(old, line)
    }
    justRemoved = removed ? lines : []
    return lines
  })
}

export interface Stretch {
  folded: boolean
  lines: DiffLine[]
}

const CONTEXT_LINES = 3

/** Folds the lines that are far from any change. */
export function stretchesOf(lines: readonly DiffLine[]): Stretch[] {
  const stretches: Stretch[] = []
  for (const [index, line] of lines.entries()) {
    const around = lines.slice(Math.max(index - CONTEXT_LINES, 0), index + CONTEXT_LINES + 1)
    const folded = around.every(({ kind }) => kind === 'same')
    const last = stretches.at(-1)
    if (last?.folded === folded) last.lines.push(line)
    else stretches.push({ folded, lines: [line] })
  }
  return stretches.map((stretch) => ({
    ...stretch,
    folded: stretch.folded && stretch.lines.length > CONTEXT_LINES,
  }))
}
