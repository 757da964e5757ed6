import type { Check } from '@/lib/contracts/resources/check'
import { maskLines } from '@/lib/domain/secrets/patch'
import { MOST_KEPT_BYTES, readFromGit } from '../work-tree/state/store'
import type { BranchFile } from './files'
import { WITH_FETCHING } from './history'

export interface QuotedLine {
  sign: '+' | '-'
  number: number
  text: string
}

const MOST_QUOTED_FILES = 50
const MOST_QUOTED_LINES = 5
const LONGEST_QUOTE = 160

/** The first lines of each file that nobody answers for. The server has only their numbers, so the text comes from git. */
export async function quoteMissingLines(
  folder: string,
  check: Check,
  sent: readonly BranchFile[],
): Promise<Map<string, QuotedLine[]>> {
  const failing = check.files.filter(
    ({ missing_lines: { added, removed } }) => added.length + removed.length > 0,
  )
  const quotes = new Map<string, QuotedLine[]>()
  for (const { path, old_blob, new_blob, missing_lines } of failing.slice(0, MOST_QUOTED_FILES)) {
    const source = sent.find((file) => file.path === path)?.renamed_from
    const oldBlob = sent.find((file) => file.path === source)?.old_blob ?? old_blob
    const blobs = await readFromGit(
      folder,
      [oldBlob, new_blob].flatMap((blob) => blob ?? []),
      MOST_KEPT_BYTES,
      WITH_FETCHING,
    )
    const quoted = (
      sign: QuotedLine['sign'],
      blob: string | null,
      numbers: readonly number[],
    ): QuotedLine[] => {
      const whole = blobs.get(blob ?? '')?.toString() ?? ''
      // The whole file is masked, since a line of a private key looks harmless by itself.
      const lines = numbers.length > 0 ? maskLines(whole.split('\n')) : []
      return numbers.slice(0, MOST_QUOTED_LINES).map((number) => ({
        sign,
        number,
        text: (lines[number - 1] ?? '').trimEnd().slice(0, LONGEST_QUOTE),
      }))
    }
    quotes.set(path, [
      ...quoted('-', oldBlob, missing_lines.removed),
      ...quoted('+', new_blob, missing_lines.added),
    ])
  }
  return quotes
}
