export const FILE_VERDICTS = ['approved', 'edited', 'claimed', 'unaccounted'] as const
export type FileVerdict = (typeof FILE_VERDICTS)[number]

export function fails(verdict: FileVerdict): boolean {
  return verdict === 'unaccounted' || verdict === 'edited'
}

export function countVerdicts(files: readonly { verdict: FileVerdict }[]): Record<FileVerdict, number> {
  const counts = { approved: 0, edited: 0, claimed: 0, unaccounted: 0 }
  for (const { verdict } of files) counts[verdict] += 1
  return counts
}

export const WORST_FIRST: readonly FileVerdict[] = ['unaccounted', 'edited', 'claimed', 'approved']

export function worstFirst<File extends { verdict: FileVerdict }>(files: readonly File[]): File[] {
  return WORST_FIRST.flatMap((verdict) => files.filter((file) => file.verdict === verdict))
}

export function isClaimable(file: { verdict: FileVerdict; claimed_by: string | null }): boolean {
  return fails(file.verdict) && file.claimed_by === null
}

/** Line numbers as people write them, such as `3, 7–9`. They must be in order. */
export function lineRanges(numbers: readonly number[]): string {
  const ranges: [first: number, last: number][] = []
  for (const number of numbers) {
    const range = ranges.at(-1)
    if (range && range[1] === number - 1) range[1] = number
    else ranges.push([number, number])
  }
  return ranges.map(([first, last]) => (first === last ? `${first}` : `${first}–${last}`)).join(', ')
}
