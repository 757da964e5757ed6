import { formatPatch } from '../diff/unified'
import { summedDiff } from '../diff/weave'
import { ERASED } from '../secrets/erase'
import { changesSecretFile } from '../secrets/files'
import { MASK } from '../secrets/formats'
import { statusOf } from './attribute'
import type { FileStatus, Omission } from './file-change'
import { type SingleEdit, type SummedFile, sumEdits } from './net'
import { withRenames } from './renames'

export interface NetFile {
  path: string
  old_path: string | null
  status: FileStatus
  old_mode: string | null
  new_mode: string | null
  binary: boolean
  additions: number
  deletions: number
  /** For display. Unless `omitted` is set, it also applies with `git apply`. */
  patch: string | null
  omitted: Omission | null
}

/** What stands in a stored diff for a secret, for erased text, and for bytes that are not UTF-8. */
const STAND_INS = [MASK, ERASED, '\ufffd']

/** The net change of these edits, by path. A file that ended as it began is left out. */
export function netFiles(edits: readonly SingleEdit[]): NetFile[] {
  const byPath = new Map<string, NetFile>()
  for (const file of withRenames(sumEdits(edits)).flatMap((summed) => described(summed) ?? [])) {
    const earlier = byPath.get(file.path)
    byPath.set(file.path, earlier ? inSequence(earlier, file) : file)
  }
  return [...byPath.values()].sort((one, other) => (one.path < other.path ? -1 : 1))
}

function described(file: SummedFile): NetFile | null {
  const { path, old_path, old_mode, new_mode, weave } = file
  const isSameContent = file.old_blob === file.new_blob
  const sum = isSameContent ? summedDiff([]) : weave && summedDiff(weave)
  if (sum?.hunks === '' && old_mode === new_mode && old_path === null) return null
  const { additions, deletions } = sum ?? file
  const binary = file.binary && !isSameContent
  return {
    ...{ path, old_path, old_mode, new_mode, binary },
    status: old_path === null ? statusOf(file) : 'renamed',
    additions: binary ? 0 : additions,
    deletions: binary ? 0 : deletions,
    patch: sum && formatPatch(file, sum.hunks),
    omitted: omissionOf(file, sum?.hunks),
  }
}

function omissionOf(file: SummedFile, hunks: string | undefined): Omission | null {
  const kinds = new Set([file.old_mode, file.new_mode].flatMap((mode) => mode?.slice(0, 2) ?? []))
  if (kinds.has('16') || kinds.size > 1 || /^(?:\.git|~)\//.test(file.path)) return 'special'
  if (hunks !== undefined) return STAND_INS.some((text) => hunks.includes(text)) ? 'masked' : null
  if (changesSecretFile({ path: file.path, oldPath: file.old_path })) return 'secret'
  return file.binary ? 'binary' : 'not_kept'
}

/** Joins two net changes of one file that have an unrecorded change between them. The result can be shown, but not applied. */
function inSequence(first: NetFile, second: NetFile): NetFile {
  return {
    ...second,
    status: second.status === 'deleted' ? 'deleted' : first.status === 'deleted' ? 'modified' : first.status,
    old_path: first.old_path ?? second.old_path,
    old_mode: first.old_mode,
    additions: first.additions + second.additions,
    deletions: first.deletions + second.deletions,
    patch: first.patch && second.patch && first.patch + second.patch,
    omitted: first.omitted ?? second.omitted ?? 'interleaved',
  }
}
