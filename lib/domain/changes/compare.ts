import { compileScope } from '../paths/scope'
import type { Attribution, FileStatus } from './file-change'

/** What one change did to one file, as far as the comparison cares. */
export interface Edit {
  status: FileStatus
  attribution: Attribution
  old_path: string | null
}

export interface ComparedFile<Each extends Edit> {
  path: string
  status: FileStatus
  attribution: Attribution
  edits: Each[]
}

/** What most needs a reviewer's eye comes first. */
const ATTENTION: readonly Attribution[] = ['drift', 'unattributed', 'permitted']

/** Each path with its edits (oldest first): unplanned files first, then by path. */
export function orderFiles<Each extends Edit>(
  editsByPath: ReadonlyMap<string, Each[]>,
): ComparedFile<Each>[] {
  const files = Array.from(editsByPath, ([path, edits]) => ({
    path,
    status: overallStatus(edits),
    attribution: ATTENTION.find((each) => edits.some((edit) => edit.attribution === each)) ?? 'permitted',
    edits,
  }))
  return files.sort(
    (one, other) =>
      ATTENTION.indexOf(one.attribution) - ATTENTION.indexOf(other.attribution) ||
      (one.path < other.path ? -1 : 1),
  )
}

/** The entries of a scope under which nothing changed. A rename touches both of its paths. */
export function untouchedEntries(scope: readonly string[], files: readonly ComparedFile<Edit>[]): string[] {
  const paths = files.flatMap((file) => [file.path, ...file.edits.flatMap((edit) => edit.old_path ?? [])])
  const touched = new Set(paths.map((path) => path.normalize('NFC')))
  const candidates = [...touched]
  return scope.filter((entry) => {
    if (touched.has(entry)) return false
    if (!entry.includes('*') && !entry.endsWith('/')) return true
    const [literalStart = ''] = entry.split('*')
    const covers = compileScope([entry])
    return !candidates.some((path) => path.startsWith(literalStart) && covers(path))
  })
}

function overallStatus(edits: readonly Edit[]): FileStatus {
  if (edits.at(-1)?.status === 'deleted') return 'deleted'
  const first = edits[0]?.status
  return first === 'added' || first === 'renamed' ? first : 'modified'
}
