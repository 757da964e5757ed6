import { join } from 'node:path'
import type { Conflict, PathChange } from '../content'
import type { DirtyFile, Snapshot } from '../snapshot-types'
import type { Checkout } from './checkout'
import { readJson, writeJson } from './files'
import { Table } from './table'

export interface PermitReference {
  run_id: string
  seq: number
}

export interface SeenChange extends PathChange {
  isConfiguration?: boolean
  /** The file's text must not be sent to the server, even though its name is not that of a secret file. */
  isConcealed?: boolean
  /** Set if git may have made this change by itself, during a merge or a cherry-pick. */
  origin?: 'merge' | 'cherry_pick'
  /** The conflict that the file was in. */
  conflict?: Conflict | undefined
  /** The change is no longer in the work tree, because it was stashed or left on another branch. */
  isGone?: boolean
  /** Set if the change does nothing but revert earlier drift or an earlier unattributed change. */
  restores?: 'drift' | 'unattributed' | undefined
  /** The commit that was checked out before the change. */
  head?: string | null
  /** The time of the last scan before the change, which is the earliest that the change can have happened. */
  notBefore?: number | undefined
  /** Another run's call has ended and reported it. */
  isReported?: boolean
  /** When the file was last written, in milliseconds since the epoch. */
  time?: number
  /** Other calls that were running and could as well have made it. */
  overlapping?: PermitReference[]
  /** The id of the run that lists this change as unattributed, in case the open call to which it is assigned never ends. */
  shownOn?: string
}

/** A permitted call whose end has not been seen. */
export interface OpenCall {
  runId: string
  seq: number
  id: string | undefined
  key: string
  /** All that a file tool can write. Absent when the call could write anything. */
  paths: string[] | undefined
  /** The text that a file tool was given. */
  text?: string | undefined
  startedAt: number
  /** When its conversation was closed. */
  abandonedAt?: number
  /** What changed while it was open, oldest first. */
  changes: SeenChange[]
}

/**
 * The last known state of one work tree, and the calls that are open in it. All runs in the work tree share one ledger, so
 * that each change is detected once.
 */
export interface Ledger {
  format: typeof FORMAT
  /** The last scan of the whole tree. Its uncommitted files are stored separately, in `dirtyTable`. */
  snapshot: Omit<Snapshot, 'dirty'> | null
  /**
   * Which of two files holds the current `dirtyTable`. A new table is written to the other file, so that saving the ledger
   * switches to the new snapshot and its table atomically.
   */
  table: 0 | 1
  /** The files that have been scanned individually since `snapshot`. They override the rows of `dirtyTable`. */
  recent: DirtyFile[]
  calls: OpenCall[]
}

const FORMAT = 2

export function readLedger({ folder }: Pick<Checkout, 'folder'>): Ledger {
  const ledger = readJson<Ledger>(join(folder, 'ledger.json'))
  return ledger?.format === FORMAT
    ? ledger
    : { format: FORMAT, snapshot: null, table: 0, recent: [], calls: [] }
}

export function writeLedger({ folder }: Checkout, ledger: Ledger): void {
  writeJson(join(folder, 'ledger.json'), ledger)
}

function dirtyTable({ folder }: Pick<Checkout, 'folder'>, table: number): Table<DirtyFile> {
  return new Table(join(folder, `dirty-${table}.jsonl`))
}

/** The last known state of the whole tree, or of these paths only. */
export function knownSnapshot(
  checkout: Pick<Checkout, 'folder'>,
  ledger: Ledger,
  paths?: readonly string[],
): Snapshot | null {
  if (!ledger.snapshot) return null
  const recent = ledger.recent.filter(({ path }) => !paths || paths.includes(path))
  const older = paths?.filter((path) => !recent.some((file) => file.path === path))
  const table = dirtyTable(checkout, ledger.table)
  const files = older?.length === 0 ? new Map<string, DirtyFile>() : older ? table.some(older) : table.all()
  for (const file of recent) files.set(file.path, file)
  return { ...ledger.snapshot, dirty: [...files.values()] }
}

/** Records a scan of the whole tree. Other processes see it only after `writeLedger`. */
export function noteSnapshot(checkout: Checkout, ledger: Ledger, { dirty, ...snapshot }: Snapshot): void {
  const table = ledger.table === 0 ? 1 : 0
  dirtyTable(checkout, table).replace(dirty.map((file) => [file.path, file]))
  Object.assign(ledger, { snapshot, table, recent: [] })
}

export function noteFiles(ledger: Ledger, files: readonly DirtyFile[]): void {
  ledger.recent = [...ledger.recent.filter(({ path }) => !files.some((file) => file.path === path)), ...files]
}
