import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { UnaccountedFile } from '@/lib/contracts/resources/work-tree'
import { undoes } from '@/lib/domain/changes/attribute'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { openDrift, unresolvedFiles } from './drift'

export async function listUnaccounted(
  call: Call,
  input: InputOf<'listUnaccounted'>,
): Promise<AnswerOf<'listUnaccounted'>> {
  const run = await readRun(call, input.id)
  return {
    drift: await openDrift(database(), run),
    unattributed: await unclaimedFiles(database(), run.id),
    seq: run.seq,
  }
}

/** The unattributed changes that nobody has claimed. A file that is back at its original content is left out. */
export async function unclaimedFiles(
  reader: Transaction,
  runId: string,
  paths?: readonly string[],
): Promise<UnaccountedFile[]> {
  return (await unresolvedFiles(reader, runId, 'unattributed', paths)).filter((file) => !undoes(file, file))
}
