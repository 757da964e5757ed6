// Carries out an undo: records it on the tape, writes the files, and then updates the work tree's last known state, so that
// no hook reports the writes as someone's edit.
import type { RequestOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import type { ActgateClient } from '@/sdk/client'
import { withinTime } from '../check/client'
import { describeFiles } from '../work-tree/describe'
import { lookAtTree } from '../work-tree/look'
import type { Checkout } from '../work-tree/state/checkout'
import { readLedger, writeLedger } from '../work-tree/state/ledger'
import { withLock } from '../work-tree/state/lock'
import { reviewWatches } from '../work-tree/watches'
import type { FileToWrite } from './plan'
import { writeFiles } from './write'

type Request = RequestOf<'recordUndo'>

export interface Undoing extends Pick<Request, 'id' | 'act' | 'redo' | 'work_tree'> {
  client: ActgateClient
}

export async function describeUndo(files: readonly FileToWrite[]): Promise<Request['files']> {
  const described: Request['files'] = []
  for (const checkout of new Set(files.map((file) => file.checkout))) {
    const own = files.filter((file) => file.checkout === checkout)
    const reported = await describeFiles(checkout, own)
    // `actgate check` never counts a line as approved because an undo wrote it, so the server needs no line hashes.
    described.push(
      ...reported.map((file, index) => ({ ...file, lines: null, changes: own[index]?.changeIds ?? [] })),
    )
  }
  return described
}

/** Holds the lock of each work tree, so that no hook looks at one while it is half written. */
export function withLocks<Result>(
  [first, ...rest]: readonly Checkout[],
  work: () => Promise<Result>,
): Promise<Result> {
  return first ? withLock(first.folder, () => withLocks(rest, work)) : work()
}

/** The caller holds the locks. */
export async function applyUndo(
  { client, ...request }: Undoing,
  files: readonly FileToWrite[],
): Promise<void> {
  const described = await describeUndo(files)
  const { change_id } = await withinTime((signal) =>
    client.recordUndo({ ...request, files: described }, { signal }),
  )
  const writes = files.filter(({ from, to }) => from !== to)
  try {
    writeFiles(writes)
  } catch (error) {
    await takeRecordBack(client, request, change_id, described)
    throw new ActgateError(
      'unavailable',
      `A file could not be written, so nothing was changed: ${(error as Error).message}`,
    )
  }
  for (const checkout of new Set(writes.map((file) => file.checkout))) {
    const own = writes.filter((file) => file.checkout === checkout)
    const ledger = readLedger(checkout)
    await lookAtTree(checkout, ledger)
    await reviewWatches(checkout, own)
    writeLedger(checkout, ledger)
  }
}

/** Records a redo after the files could not be written, so that the tape does not end on an undo that never happened. */
async function takeRecordBack(
  client: ActgateClient,
  request: Omit<Request, 'files'>,
  undoId: string,
  files: Request['files'],
): Promise<void> {
  if (request.redo) return
  const reversed = files.map(({ path, old_blob, new_blob, old_mode, new_mode }) => ({
    ...{ path, changes: [undoId] },
    ...{ old_blob: new_blob, new_blob: old_blob, old_mode: new_mode, new_mode: old_mode },
  }))
  await withinTime((signal) => client.recordUndo({ ...request, redo: undoId, files: reversed }, { signal }))
}
