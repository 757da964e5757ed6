import { createHash } from 'node:crypto'
import { diffLines, splitLines } from '../../lib/domain/diff/lines'
import { formatHunks, formatPatch } from '../../lib/domain/diff/unified'
import type { ApiClient } from '../../tests/support/accounts'

/** Each file's text before and after. Null stands for a file that is not there. */
export type Edits = Record<string, [from: string | null, to: string | null]>

const blobOf = (text: string | null) => text && createHash('sha1').update(text).digest('hex')

export function reportedEdits(edits: Edits) {
  return Object.entries(edits).map(([path, [from, to]]) => {
    const [before, after] = [splitLines(from ?? ''), splitLines(to ?? '')]
    const file = { path, old_mode: from && '100644', new_mode: to && '100644' }
    const patch = formatPatch(file, formatHunks(before, after, diffLines(before, after)))
    return { ...file, old_blob: blobOf(from), new_blob: blobOf(to), patch }
  })
}

/** Runs a command in a work tree, as a hook would report it. */
export async function runCommand(
  agent: ApiClient,
  run: string,
  command: string,
  exit_code: number,
  edits: Edits = {},
) {
  const { seq } = await agent.post(`${run}/tool-calls`, { tool: 'Bash', kind: 'shell', command })
  await agent.post(`${run}/work-tree-reports`, { call_seq: seq, files: reportedEdits(edits) })
  await agent.post(`${run}/exit-codes`, { command, exit_code })
}
