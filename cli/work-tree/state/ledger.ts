import { join } from 'node:path'
import type { PathChange } from '../content'
import type { Snapshot } from '../snapshot'
import type { Checkout } from './checkout'
import { readJson, writeJson } from './files'

export interface PermitReference {
  run_id: string
  seq: number
}

export interface SeenChange extends PathChange {
  isConfiguration?: boolean
  /** Other calls that were running and could as well have made it. */
  overlapping?: PermitReference[]
}

/** A permitted call whose end has not been seen. */
export interface OpenCall {
  runId: string
  seq: number
  id: string | undefined
  key: string
  /** All that a file tool can write. Absent when the call could write anything. */
  paths: string[] | undefined
  startedAt: number
  /** What changed while it was open, oldest first. */
  changes: SeenChange[]
}

/** What is known of one work tree. All runs in it share this, so that each change is seen once. */
export interface Ledger {
  format: typeof FORMAT
  snapshot: Snapshot | null
  calls: OpenCall[]
}

const FORMAT = 1

export function readLedger({ folder }: Checkout): Ledger {
  const ledger = readJson<Ledger>(join(folder, 'ledger.json'))
  return ledger?.format === FORMAT ? ledger : { format: FORMAT, snapshot: null, calls: [] }
}

export function writeLedger({ folder }: Checkout, ledger: Ledger): void {
  writeJson(join(folder, 'ledger.json'), ledger)
}
