// Where git stands between commands: whether anything has moved, and whether a merge or a rebase waits to be finished.
import { join } from 'node:path'
import { readLine } from '../../connection/checkout'
import type { Checkout } from '../state/checkout'
import { fingerprint, statusOf } from '../state/files'
import { gitLines } from './run'

export interface UnfinishedMerge {
  /** Differs each time that a merge or a rebase stops, so that two snapshots can tell whether it is still the same stop. */
  id: string
  /** The commits whose difference git was putting onto HEAD, if they are known. */
  range: [from: string, to: string] | null
}

const OWN_FILES = ['HEAD', 'logs/HEAD', 'MERGE_HEAD', 'SQUASH_MSG', 'REBASE_HEAD', 'reftable/tables.list']
const SHARED_FILES = ['packed-refs', 'logs/refs/stash', 'reftable/tables.list', 'config']

/** A fingerprint that changes whenever HEAD, the stashes or the repository's settings do. Computing it does not start git. */
export function refsStamp({ gitFolder, commonFolder }: Checkout): string {
  const ref = /^ref: (.+)/.exec(readLine(join(gitFolder, 'HEAD')))?.slice(1) ?? []
  const files = [
    ...OWN_FILES.map((name) => join(gitFolder, name)),
    ...[...SHARED_FILES, ...ref].map((name) => join(commonFolder, name)),
  ]
  return files
    .map((file) => statusOf(file))
    .map((status) => status && fingerprint(status))
    .join()
}

export async function findUnfinishedMerge({ root, gitFolder }: Checkout): Promise<UnfinishedMerge | null> {
  const [merge, squash] = ['MERGE_HEAD', 'SQUASH_MSG'].map((name) => statusOf(join(gitFolder, name)))
  if (['rebase-merge', 'rebase-apply'].some((name) => statusOf(join(gitFolder, name)))) {
    const [from, to] = await gitLines(root, ['rev-parse', 'REBASE_HEAD^', 'REBASE_HEAD', '--'])
    if (from && to) return { id: to, range: [from, to] }
  }
  if (merge) return { id: fingerprint(merge), range: await mergedRange(root, 'HEAD', 'MERGE_HEAD') }
  return squash ? { id: fingerprint(squash), range: null } : null
}

/** The commits whose difference a merge of `theirs` puts onto `ours`. */
export async function mergedRange(
  root: string,
  ours: string,
  theirs: string,
): Promise<[string, string] | null> {
  const [base] = await gitLines(root, ['merge-base', ours, theirs])
  return base ? [base, theirs] : null
}
