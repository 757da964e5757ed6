import { endsAlike, type Transition } from './attribute'
import { type LinePositions, uncreditedLines } from './credit'
import { type Chain, chainsOfBranch, currentChanges, type FileHistory, type RecordedChange } from './history'
import type { ChangedLines } from './line-hashes'
import type { FileVerdict } from './verdict'

/** What a branch does to one file. Of a renamed file, `old_blob`, `old_mode` and `lines` start from its old name. */
export interface BranchFile extends Transition {
  old_path: string | null
  /**
   * The lines that the branch adds and removes. When they are unknown (null), a text file passes only if recorded changes lead
   * from its old content to its new content.
   */
  lines: ChangedLines | null
  /** A binary file has no lines to compare, so the last change that wrote its content explains all of the file. */
  binary: boolean
  history: FileHistory
}

/** The changes that the branch's work has on record for a file, under any of its names. Each list is oldest first. */
export interface FileRecords {
  permitted: readonly RecordedChange[]
  claimed: readonly RecordedChange[]
  drift: readonly RecordedChange[]
}

/** The parts of a branch's change to a file that no recorded change explains. */
export interface Missing extends LinePositions {
  /** Something other than lines is unexplained: the file's creation, deletion, name or mode, or content with unknown lines. */
  whole: boolean
}

export interface Finding {
  verdict: FileVerdict
  /** The newest of the recorded changes on which the verdict is based. */
  change: RecordedChange | undefined
  /** The runs whose work the file holds. */
  runIds: string[]
  missing: Missing
  /** The part of `missing` that open drift does not explain. */
  missingBesideDrift: Missing
}

const NOTHING: Missing = { added: [], removed: [], whole: false }

export function isNothing({ added, removed, whole }: Missing): boolean {
  return !whole && added.length === 0 && removed.length === 0
}

/**
 * Decides whether recorded changes explain all that a branch does to one file. This is the core of `actgate check`.
 *
 * 1. The recorded changes are linked into chains, without the work that is already merged (`history.ts`).
 * 2. If those changes lead from the file's old content to exactly its new content, everything is explained.
 * 3. Otherwise the branch's added and removed lines are matched against the lines of those changes (`credit.ts`). The file's
 *    creation, deletion, name and mode are checked separately.
 *
 * The verdict is `approved` if the permitted changes explain everything, and `claimed` if people's claims explain the rest.
 * Otherwise it is `edited` if one of the branch's own runs made a permitted change to the file, and `unaccounted` if none did.
 *
 * `isOwn` is true for a run that worked on this branch, and false for a run on the base whose work may have been carried here.
 */
export function judgeFile(
  file: BranchFile,
  records: FileRecords,
  isOwn: (runId: string) => boolean,
): Finding {
  const chainsOf = (changes: readonly RecordedChange[]): Chain[] =>
    chainsOfBranch(withRenameJoined(file, changes), file.history)
  const changesOf = (chains: Chain[]): RecordedChange[] =>
    chains.flatMap(({ changes }) => changes).sort(byTime)
  const permitted = chainsOf(records.permitted)
  const runIds = [
    ...new Set(
      changesOf(permitted)
        .filter(compileSharing(file))
        .flatMap(({ runId }) => runId ?? []),
    ),
  ]
  const passed = { runIds, missing: NOTHING, missingBesideDrift: NOTHING }
  const change = changesOf(permitted).at(-1)
  if (isNothing(findMissing(file, permitted))) return { verdict: 'approved', change, ...passed }

  const claimed = chainsOf(records.claimed)
  const missing = findMissing(file, [...permitted, ...claimed])
  if (isNothing(missing)) return { verdict: 'claimed', change: changesOf(claimed).at(-1), ...passed }

  const drift = chainsOf(records.drift)
  // When the file's lines are unknown, a person's edits cannot be separated from drift, so everything counts as drift.
  const isAllDrift = drift.length > 0 && file.lines === null
  const own = changesOf(permitted).findLast(({ runId }) => isOwn(runId ?? ''))
  return {
    verdict: own ? 'edited' : 'unaccounted',
    change: own,
    runIds,
    missing,
    missingBesideDrift: isAllDrift ? NOTHING : findMissing(file, [...permitted, ...claimed, ...drift]),
  }
}

/** Whether a change has something in common with what the branch does to the file. */
function compileSharing(file: BranchFile): (change: RecordedChange) => boolean {
  const [added, removed] = [new Set(file.lines?.added), new Set(file.lines?.removed)]
  return (change) =>
    endsAlike(change, file) ||
    change.lines?.added.some((hash) => added.has(hash)) === true ||
    change.lines?.removed.some((hash) => removed.has(hash)) === true
}

function byTime(one: RecordedChange, other: RecordedChange): number {
  return one.time - other.time
}

/**
 * The hook reports a rename as a deletion and an addition. This joins the two into one change, so that the lines which only
 * moved from the old file to the new file cancel out.
 */
function withRenameJoined(file: BranchFile, changes: readonly RecordedChange[]): readonly RecordedChange[] {
  const deletion = changes.findLast(({ path, new_blob }) => path === file.old_path && new_blob === null)
  const addition = changes.find(({ path, old_blob }) => path === file.path && old_blob === null)
  if (!deletion || !addition) return changes
  const lines = deletion.lines &&
    addition.lines && { added: addition.lines.added, removed: deletion.lines.removed }
  const { old_blob, old_mode } = deletion
  const rename = { ...addition, old_path: file.old_path, old_blob, old_mode, lines }
  return changes.filter((each) => each !== deletion).map((each) => (each === addition ? rename : each))
}

function findMissing(file: BranchFile, chains: readonly Chain[]): Missing {
  const changes = chains.flatMap((chain) => chain.changes).filter(({ isPartial }) => !isPartial)
  const current = new Set(chains.flatMap(currentChanges))
  if (leadsToContent(file, changes.sort(byTime), current)) return NOTHING

  const isMade = ({ path, old_path, old_blob, old_mode, new_blob, new_mode }: RecordedChange): boolean => {
    if (file.new_blob === null) return path === file.path ? new_blob === null : old_path === file.path
    return new_mode === file.new_mode && (old_mode !== new_mode || old_path !== null || old_blob === null)
  }
  const isFileMade = (file.old_mode === file.new_mode && file.old_path === null) || changes.some(isMade)
  const hasContent =
    file.lines !== null ||
    (file.binary &&
      (file.new_blob === null || changes.some((each) => current.has(each) && endsAlike(each, file))))
  const lines = file.lines ? uncreditedLines(file.lines, chains) : NOTHING
  return { added: lines.added, removed: lines.removed, whole: !isFileMade || !hasContent }
}

/** Whether recorded changes alone lead from the file's old content to its new one. No line then needs looking at. */
function leadsToContent(
  file: BranchFile,
  changes: readonly RecordedChange[],
  current: ReadonlySet<RecordedChange>,
): boolean {
  // The claims of early releases do not have the old mode.
  const reached = new Set([`${file.old_blob} ${file.old_mode}`, `${file.old_blob} null`])
  for (const change of changes) {
    // The executor may have renamed a file and then changed so much of it that git sees a new one.
    const isRenamedHere = file.old_blob === null && change.old_path !== null && change.path === file.path
    if (!isRenamedHere && !reached.has(`${change.old_blob} ${change.old_mode}`)) continue
    const isRenamedAway = change.old_path === file.path && change.path !== file.path
    if (isRenamedAway && file.new_blob === null) return true
    if (current.has(change) && change.path === file.path && endsAlike(change, file)) return true
    reached.add(`${change.new_blob} ${change.new_mode}`).add(`${change.new_blob} null`)
  }
  return false
}
