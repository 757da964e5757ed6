// Adds up a run's single edits to one net change for each file, from the stored diffs alone.
//
// 1. Each file is followed through its edits and renames. An edit is "counted" if it belongs in the sum.
// 2. A counted edit may start from other content than the previous one left, because someone else changed the file. The gap is
//    filled with the uncounted edits on record, or with the edit's "bridge", which is a diff across that gap.
// 3. Each diff is added to the file's "weave", a list of all the lines seen so far (`../diff/weave.ts`).
// 4. If a gap cannot be filled, a second sum starts for the same path.
import { parseHunks } from '../diff/unified'
import { type Author, MOST_WOVEN_LINES, type WovenLine, weaveIn } from '../diff/weave'
import type { Transition } from './attribute'

/** A diff of what others, such as a person or a rebase, did to a file between two of the run's own edits. */
export interface Bridge {
  old_blob: string | null
  patch: string
}

export interface SingleEdit extends Transition {
  old_path: string | null
  binary: boolean
  additions: number
  deletions: number
  patch: string | null
  bridge: Bridge | null
  workTree: string | null
  /** False for an edit that stays out of the sum, such as a person's. */
  isCounted: boolean
}

/** The sum of the edits that followed one file, through its renames. */
export interface SummedFile extends Transition {
  old_path: string | null
  binary: boolean
  /**
   * The lines from which the net diff is made. Null if an edit has no usable diff, and the counts below are then the only sum.
   */
  weave: WovenLine[] | null
  additions: number
  deletions: number
}

interface Step {
  patch: string | null
  author: Author
}

/** `edits` are oldest first. A path appears twice in the result if an unrecorded change lies between two of its edits. */
export function sumEdits(edits: readonly SingleEdit[]): SummedFile[] {
  const files: SummedFile[] = []
  const followed = new Map<string, { file: SummedFile; uncounted: SingleEdit[] }>()
  for (const edit of edits) {
    const key = `${edit.workTree} ${edit.old_path ?? edit.path}`
    const earlier = followed.get(key)
    if (!edit.isCounted) {
      earlier?.uncounted.push(edit)
      continue
    }
    const steps = earlier && stepsUpTo(edit, earlier.file, earlier.uncounted)
    const file = earlier && steps ? earlier.file : startFile(edit)
    if (!steps) files.push(file)
    for (const step of [...(steps ?? []), { patch: edit.patch, author: 'run' } as const]) {
      if (step.author !== 'run' || edit.old_blob !== edit.new_blob) file.weave = woven(file.weave, step)
    }
    extend(file, edit)
    followed.delete(key)
    followed.set(`${edit.workTree} ${edit.path}`, { file, uncounted: [] })
  }
  return files.map(withSidesThatExist)
}

function startFile({ path, old_path, old_blob, old_mode }: SingleEdit): SummedFile {
  const content = { old_blob, old_mode, new_blob: old_blob, new_mode: old_mode }
  return {
    ...content,
    path: old_path ?? path,
    old_path: null,
    binary: false,
    weave: [],
    additions: 0,
    deletions: 0,
  }
}

function extend(
  file: SummedFile,
  { path, new_blob, new_mode, binary, additions, deletions }: SingleEdit,
): void {
  const firstPath = file.old_path ?? file.path
  Object.assign(file, { path, new_blob, new_mode, old_path: firstPath === path ? null : firstPath })
  file.binary ||= binary
  file.additions += additions
  file.deletions += deletions
}

/** What others did between the last counted edit and this one. Null when the record has a gap there. */
function stepsUpTo(edit: SingleEdit, file: SummedFile, uncounted: readonly SingleEdit[]): Step[] | null {
  if (edit.old_blob === file.new_blob || file.weave === null) return []
  const linked: SingleEdit[] = []
  for (const each of uncounted) {
    if (each.old_blob === (linked.at(-1) ?? file).new_blob && each.patch !== null) linked.push(each)
  }
  const ends = [file, ...linked].map(({ new_blob }) => new_blob)
  const upTo = (blob: string | null): Step[] =>
    linked.slice(0, ends.indexOf(blob)).map(({ patch }) => ({ patch, author: 'person' }))
  if (ends.includes(edit.old_blob)) return upTo(edit.old_blob)
  if (!edit.bridge || !ends.includes(edit.bridge.old_blob)) return null
  // Git's lines go on both sides of the sum. A file that the run created has no old side, so there they are left out, as a
  // person's lines are.
  return [
    ...upTo(edit.bridge.old_blob),
    { patch: edit.bridge.patch, author: file.old_blob === null ? 'person' : 'git' },
  ]
}

function woven(weave: readonly WovenLine[] | null, { patch, author }: Step): WovenLine[] | null {
  const hunks = patch === null ? null : parseHunks(patch)
  if (!weave || !hunks || hunks.some(({ oldStart }) => oldStart > MOST_WOVEN_LINES)) return null
  return weaveIn(weave, hunks, author)
}

function withSidesThatExist(file: SummedFile): SummedFile {
  const [wasThere, isThere] = [file.old_blob !== null, file.new_blob !== null]
  if (wasThere && isThere) return file
  return {
    ...file,
    path: isThere ? file.path : (file.old_path ?? file.path),
    old_path: null,
    weave:
      file.weave?.map((line) => ({ ...line, isOld: line.isOld && wasThere, isNew: line.isNew && isThere })) ??
      null,
  }
}
