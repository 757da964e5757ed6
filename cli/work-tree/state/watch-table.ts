import { join } from 'node:path'
import type { Difference } from '../content'
import type { Checkout } from './checkout'
import { Table } from './table'

/** A watch remembers one run's drift or unattributed changes at one path, so that a later scan notices when they are reverted. */
export interface Watch {
  runId: string
  attribution: 'drift' | 'unattributed'
  /** Oldest first. */
  edits: Difference[]
  /** False while the edits are out of the work tree, because they were stashed or left on another branch. */
  isOpen: boolean
  time: number
}

export function watchTable({ folder }: Pick<Checkout, 'folder'>): Table<Watch[]> {
  return new Table(join(folder, 'watches.jsonl'))
}
