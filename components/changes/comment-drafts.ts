import { useDraft } from '@/lib/client/use-draft'
import { parseHunks } from '@/lib/domain/diff/unified'
import type { LineComment } from '@/lib/domain/tape/events'

/** A line of a diff that can be commented on. */
export interface DiffPlace extends Pick<LineComment, 'line' | 'side' | 'quote'> {
  sign: string
}

const LONGEST_QUOTE = 500

/** The comments on a run's diff that this person has yet to send. */
export function useCommentDrafts(runId: string): ReturnType<typeof useDraft<LineComment[]>> {
  return useDraft<LineComment[]>(`line-comments:${runId}`, [])
}

export function isAt(
  one: Pick<LineComment, 'line' | 'side'>,
  other: Pick<LineComment, 'line' | 'side'>,
): boolean {
  return one.line === other.line && one.side === other.side
}

/** Each line of a patch. An unchanged line has a number on both sides, and goes by its new one. */
export function placesIn(patch: string): (DiffPlace & { oldLine: number | null })[] {
  let shift = 0
  return (parseHunks(patch) ?? []).flatMap(({ oldStart, lines }) => {
    let oldLine = oldStart
    return lines.map(({ sign, text }) => {
      if (sign !== '+') oldLine += 1
      if (sign !== ' ') shift += sign === '+' ? 1 : -1
      const place =
        sign === '-'
          ? ({ side: 'old', line: oldLine } as const)
          : ({ side: 'new', line: oldLine + shift } as const)
      const quote = text.trimEnd().slice(0, LONGEST_QUOTE).toWellFormed()
      return { ...place, sign, quote, oldLine: sign === '+' ? null : oldLine }
    })
  })
}
