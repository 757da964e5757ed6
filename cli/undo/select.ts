// Chooses which of a run's recorded edits an undo takes back.
import type { Change, FileEdit, RunChanges } from '@/lib/contracts/resources/change'
import { isRunsOwn } from '@/lib/domain/changes/file-change'
import { ActgateError } from '@/lib/domain/errors'
import { contentOf, type Difference } from '../work-tree/content'

export interface Selection {
  act?: number | undefined
  /** From the root of the work tree. A folder stands for all that is below it. */
  paths: readonly string[]
  redo: boolean
}

export interface EditToUndo extends Difference {
  change: Change
}

/** Each path's edits, oldest first. */
export type EditsByPath = Map<string, EditToUndo[]>

/** The edits of each work tree, by its key. */
export function selectEdits(
  { changes, files }: RunChanges,
  { act, paths, redo }: Selection,
): Map<string | null, EditsByPath> {
  const changesById = new Map(
    changes.filter(({ commit }) => commit === null).map((change) => [change.id, change]),
  )
  const standing = new Set(
    files.flatMap(({ edits }) => edits.flatMap((edit) => (edit.undone_by ? [] : edit.change_id))),
  )
  const lastUndo = [...changesById.values()].findLast(
    ({ id, source }) => source === 'undo' && standing.has(id),
  )
  const isWanted = (change: Change, edit: FileEdit): boolean =>
    redo
      ? change === lastUndo
      : change.source === 'work_tree' &&
        edit.undone_by === null &&
        isRunsOwn(edit) &&
        (act === undefined || change.act === act)

  const trees = new Map<string | null, EditsByPath>()
  const used = new Set<string>()
  for (const { path, edits } of files) {
    const naming = paths.filter(
      (named) => named === '' || `${path}/`.normalize('NFC').startsWith(`${named}/`.normalize('NFC')),
    )
    if (paths.length > 0 && naming.length === 0) continue
    for (const edit of edits) {
      const change = changesById.get(edit.change_id)
      if (!change || !isWanted(change, edit)) continue
      for (const named of naming) used.add(named)
      const tree: EditsByPath = trees.get(change.work_tree) ?? new Map()
      const made = {
        change,
        from: contentOf(edit.old_mode, edit.old_blob),
        to: contentOf(edit.new_mode, edit.new_blob),
      }
      trees.set(change.work_tree, tree.set(path, [...(tree.get(path) ?? []), made]))
    }
  }
  const unused = paths.filter((named) => !used.has(named))
  if (unused.length > 0) {
    throw new ActgateError(
      'invalid_request',
      `This run has no change to undo at ${unused.map((path) => path || '.').join(', ')}.`,
    )
  }
  return trees
}
