import type { PhaseStretch, TapeMark, TapeOverview } from '@/lib/contracts/resources/timeline'

/** The rest of the width is shared equally, so that a short Act stays visible after a night's wait. */
const SHARE_BY_TIME = 0.6

/** `left` and `width` are fractions of the band. */
export type PlacedStretch = PhaseStretch & { left: number; width: number; milliseconds: number }
export type PlacedMark = TapeMark & { left: number }

export function placeStretches(phases: TapeOverview['phases']): PlacedStretch[] {
  const lengthOf = (stretch: PhaseStretch): number =>
    Math.max(1, Date.parse(stretch.ended_at) - Date.parse(stretch.started_at))
  const total = phases.reduce((sum, stretch) => sum + lengthOf(stretch), 0)
  let left = 0
  return phases.map((stretch) => {
    const milliseconds = lengthOf(stretch)
    const width = (SHARE_BY_TIME * milliseconds) / total + (1 - SHARE_BY_TIME) / phases.length
    const placed = { ...stretch, left, width, milliseconds }
    left += width
    return placed
  })
}

/** Marks of one kind, each at its time. One within `spacing` of the mark before it joins that mark. */
export function placeMarks(
  marks: readonly TapeMark[],
  stretches: readonly PlacedStretch[],
  spacing: number,
): PlacedMark[] {
  const placed: PlacedMark[] = []
  for (const mark of marks) {
    const stretch = stretches.findLast(({ seq }) => seq <= mark.seq)
    if (!stretch) continue
    const elapsed = (Date.parse(mark.timestamp) - Date.parse(stretch.started_at)) / stretch.milliseconds
    const left = stretch.left + stretch.width * Math.min(1, Math.max(0, elapsed))
    const previous = placed.at(-1)
    if (previous && left - previous.left < spacing) previous.count += mark.count
    else placed.push({ ...mark, left })
  }
  return placed
}
