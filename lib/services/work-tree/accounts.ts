import type { Transition } from '@/lib/domain/changes/attribute'
import { type ChangedLines, linesOfPatch, unpackLines } from '@/lib/domain/changes/line-hashes'
import type { Transaction } from '@/lib/infra/database/client'
import type { Claim, Prisma } from '@/lib/infra/database/models'
import { insertRows } from '@/lib/infra/database/sql'
import { newId } from '../ids'

/** Well under the number of values that either database takes in one statement. */
const PATHS_AT_ONCE = 400

export function inChunks<Item>(items: readonly Item[], size = PATHS_AT_ONCE): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  )
}

export function byPath<Item extends { path: string }>(items: readonly Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const group = groups.get(item.path) ?? []
    group.push(item)
    groups.set(item.path, group)
  }
  return groups
}

interface StoredFile {
  path: string
  oldBlob: string | null
  newBlob: string | null
  oldMode?: string | null
  newMode: string | null
}

export function transitionOf(row: StoredFile): Transition {
  return {
    path: row.path,
    old_blob: row.oldBlob,
    new_blob: row.newBlob,
    old_mode: row.oldMode ?? null,
    new_mode: row.newMode,
  }
}

/** The hashes of a stored change's lines: as they were sent, or else read from its diff. */
export function linesOf(
  row: Pick<Claim, 'addedLines' | 'removedLines'> & { patch?: string | null },
): ChangedLines | null {
  if (row.addedLines === null || row.removedLines === null) return linesOfPatch(row.patch ?? null)
  return unpackLines({ added: row.addedLines, removed: row.removedLines })
}

/** The changes that an Act answers for: those that it permitted, and drift that it covered later. */
export const UNDER_AN_ACT: Prisma.ChangeFileWhereInput = {
  change: { source: { in: ['executor', 'work_tree'] } },
  OR: [{ attribution: 'permitted' }, { resolution: 'covered' }],
}

/** The columns of a changed file that may be large. */
export const WITHOUT_TEXT = { patch: true, bridge: true, addedLines: true, removedLines: true } as const

export type NewClaim = Omit<Claim, 'id' | 'projectId' | 'claimedBy' | 'createdAt'>

export async function storeClaims(
  tx: Transaction,
  common: Pick<Claim, 'projectId' | 'claimedBy' | 'createdAt'>,
  claims: readonly NewClaim[],
): Promise<void> {
  await insertRows(
    tx,
    'Claim',
    claims.map((claim) => ({ ...common, ...claim, id: newId('claim') })),
  )
}

export function recordedFile(file: Transition): { path: string; blob: string | null; mode: string | null } {
  return { path: file.path, blob: file.new_blob, mode: file.new_mode }
}
