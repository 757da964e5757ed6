import { join } from 'node:path'
import type { Difference } from '../content'
import type { Checkout } from './checkout'
import { Table } from './table'

/** One run's open drift, or its unattributed changes, at one path. */
export interface Watch {
  runId: string
  attribution: 'drift' | 'unattributed'
  /** Oldest first. */
  edits: Difference[]
  /** False while it has left the work tree with a stash or a branch. */
  isOpen: boolean
  time: number
}

export function watchTable({ folder }: Pick<Checkout, 'folder'>): Table<Watch[]> {
  return new Table(join(folder, 'watches.jsonl'))
}
