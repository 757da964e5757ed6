import { unusedEntries } from '../paths/scope'
import type { Attribution, FileStatus, Resolution } from './file-change'
import { wasAllowed } from './file-change'

/** What one change did to one file, with only the fields needed to compare a run's changes with its scope. */
export interface Edit {
  status: FileStatus
  attribution: Attribution
  resolution: Resolution | null
  old_path: string | null
}

export interface ComparedFile<Each extends Edit> {
  path: string
  status: FileStatus
  attribution: Attribution
  resolution: Resolution | null
  edits: Each[]
}

/**
 * Sorts changed files so that those which most need review come first, and then by path. Each file's edits must be oldest
 * first.
 */
export function orderFiles<Each extends Edit>(
  editsByPath: ReadonlyMap<string, Each[]>,
): ComparedFile<Each>[] {
  const files = Array.from(editsByPath, ([path, edits]) => {
    const { attribution, resolution } = edits.reduce((worst, edit) =>
      rank(edit) <= rank(worst) ? edit : worst,
    )
    return { path, status: overallStatus(edits), attribution, resolution, edits }
  })
  return files.sort((one, other) => rank(one) - rank(other) || (one.path < other.path ? -1 : 1))
}

/** The sort order: open drift, open unattributed changes, the same two once resolved, watched changes, and permitted changes. */
function rank({ attribution, resolution }: Pick<Edit, 'attribution' | 'resolution'>): number {
  if (wasAllowed(attribution)) return attribution === 'watched' ? 4 : 5
  return (resolution ? 2 : 0) + (attribution === 'drift' ? 0 : 1)
}

/** The entries of a scope under which nothing changed. A rename touches both of its paths. */
export function untouchedEntries(scope: readonly string[], files: readonly ComparedFile<Edit>[]): string[] {
  const paths = files.flatMap((file) => [file.path, ...file.edits.flatMap((edit) => edit.old_path ?? [])])
  return unusedEntries(scope, paths)
}

function overallStatus(edits: readonly Edit[]): FileStatus {
  if (edits.at(-1)?.status === 'deleted') return 'deleted'
  const first = edits[0]?.status
  return first === 'added' || first === 'renamed' ? first : 'modified'
}
