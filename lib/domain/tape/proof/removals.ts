// A run that is removed leaves the end of its tape on the administration tape. The server's key signs that, or anyone who
// can write to the database could delete a run and append such a record.
import { type KeyObject, sign } from 'node:crypto'
import canonicalize from 'canonicalize'
import type { AdministrationEventDetails } from '../events'
import { isSignedBy } from './public-key'

export type Removal = AdministrationEventDetails['run_removed']

function signedBytes({ run_id, project_id, seq, hash, reason }: Omit<Removal, 'signature'>): Buffer {
  return Buffer.from(canonicalize({ format: 'actgate-removal', run_id, project_id, seq, hash, reason }) ?? '')
}

export function signRemoval(removal: Omit<Removal, 'signature'>, privateKey: KeyObject): Removal {
  return { ...removal, signature: sign(null, signedBytes(removal), privateKey).toString('hex') }
}

/** Why a record does not account for a missing tape, or null. `kept` is where a checkpoint says that the tape stood. */
export function removalProblem(
  removal: Removal,
  publicKeys: readonly string[],
  kept: { seq: number; hash: string } | undefined,
): string | null {
  if (!publicKeys.some((key) => isSignedBy(key, signedBytes(removal), removal.signature))) {
    return "The tape was removed, and the server's key did not sign the record of that."
  }
  const differs = kept && (kept.seq > removal.seq || (kept.seq === removal.seq && kept.hash !== removal.hash))
  return differs
    ? 'The tape was shortened or rewritten before it was removed: its last hash does not match the checkpoint.'
    : null
}
