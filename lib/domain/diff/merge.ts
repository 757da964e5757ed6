import { diffLines, splitLines } from './lines'

export interface Merged {
  /** Where the two sides conflict, it holds both between conflict markers. */
  text: string
  hasConflict: boolean
}

interface SideEdit {
  side: 'ours' | 'theirs'
  start: number
  end: number
  lines: string[]
}

const MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)/

export function isConflictMarker(line: string): boolean {
  return MARKER.test(line)
}

export function hasConflictMarkers(text: string): boolean {
  return /^<{7}\s/m.test(text) && /^>{7}\s/m.test(text)
}

/**
 * Combines two edits of one text. They conflict only where they change the same lines, or insert at the same place.
 * Git also refuses edits of neighbouring lines, which would make most undos fail in a file that a person has touched.
 */
export function mergeTexts(base: string, ours: string, theirs: string): Merged {
  const lines = splitLines(base)
  const edits = [...editsOf('ours', lines, ours), ...editsOf('theirs', lines, theirs)]
  edits.sort((one, other) => one.start - other.start || one.end - other.end)
  const parts: string[] = []
  let hasConflict = false
  let position = 0
  for (const { start, end, members } of overlappingGroups(edits)) {
    const versions = (['ours', 'theirs'] as const).flatMap((side) => {
      const own = members.filter((edit) => edit.side === side)
      return own.length > 0 ? [applied(lines, start, end, own)] : []
    })
    const [first = '', second = first] = versions
    hasConflict ||= first !== second
    parts.push(lines.slice(position, start).join(''), first === second ? first : marked(first, second))
    position = end
  }
  const filled = [...parts, lines.slice(position).join('')].filter((part) => part !== '')
  // One side has taken the last line's ending away, and the other has added lines after it.
  hasConflict ||= filled.slice(0, -1).some((part) => !part.endsWith('\n'))
  return { text: filled.join(''), hasConflict }
}

function editsOf(side: SideEdit['side'], base: readonly string[], text: string): SideEdit[] {
  const lines = splitLines(text)
  return diffLines(base, lines).map(({ oldStart, oldEnd, newStart, newEnd }) => ({
    side,
    start: oldStart,
    end: oldEnd,
    lines: lines.slice(newStart, newEnd),
  }))
}

function overlappingGroups(
  edits: readonly SideEdit[],
): { start: number; end: number; members: SideEdit[] }[] {
  const groups: ReturnType<typeof overlappingGroups> = []
  for (const edit of edits) {
    const last = groups.at(-1)
    if (last && (edit.start < last.end || edit.end === last.start)) {
      last.end = Math.max(last.end, edit.end)
      last.members.push(edit)
    } else {
      groups.push({ start: edit.start, end: edit.end, members: [edit] })
    }
  }
  return groups
}

function applied(base: readonly string[], start: number, end: number, edits: readonly SideEdit[]): string {
  let text = ''
  let position = start
  for (const edit of edits) {
    text += base.slice(position, edit.start).join('') + edit.lines.join('')
    position = edit.end
  }
  return text + base.slice(position, end).join('')
}

function marked(ours: string, theirs: string): string {
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`)
  return `<<<<<<< ours\n${ended(ours)}=======\n${ended(theirs)}>>>>>>> theirs\n`
}
