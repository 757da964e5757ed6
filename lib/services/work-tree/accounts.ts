import type { Transition } from '@/lib/domain/changes/attribute'
import type { Account } from '@/lib/domain/changes/verdict'
import type { Transaction } from '@/lib/infra/database/client'
import { insertRows } from '@/lib/infra/database/insert-rows'
import type { Claim, Prisma } from '@/lib/infra/database/models'
import { newId } from '../ids'

/** Well under the number of values that either database takes in one statement. */
const PATHS_AT_ONCE = 400

export function inChunks<Item>(items: readonly Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / PATHS_AT_ONCE) }, (_, index) =>
    items.slice(index * PATHS_AT_ONCE, (index + 1) * PATHS_AT_ONCE),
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

/** What these runs changed at these paths under a permit. A rename is a deletion and an addition. */
export async function permittedChanges(
  reader: Transaction,
  runs: Prisma.RunWhereInput,
  paths: readonly string[],
): Promise<Account[]> {
  const accounts: Account[] = []
  for (const chunk of inChunks(paths)) {
    const rows = await reader.changeFile.findMany({
      where: {
        change: { run: runs },
        AND: [
          { OR: [{ path: { in: chunk } }, { oldPath: { in: chunk } }] },
          { OR: [{ attribution: 'permitted' }, { resolution: 'covered' }] },
        ],
      },
      omit: { patch: true },
      include: { change: { select: { runId: true } } },
    })
    for (const row of rows) {
      const account = { ...transitionOf(row), runId: row.change.runId }
      if (row.oldPath === null) {
        accounts.push(account)
      } else {
        accounts.push({ ...account, old_blob: null, old_mode: null })
        accounts.push({ ...account, path: row.oldPath, new_blob: null, new_mode: null })
      }
    }
  }
  return accounts
}

export async function claimedChanges(
  reader: Transaction,
  projectId: string,
  paths: readonly string[],
): Promise<Account[]> {
  const accounts: Account[] = []
  for (const chunk of inChunks(paths)) {
    const rows = await reader.claim.findMany({ where: { projectId, path: { in: chunk } } })
    accounts.push(
      ...rows.map((row) => ({ ...transitionOf(row), runId: row.runId, claimedBy: row.claimedBy })),
    )
  }
  return accounts
}

export async function storeClaims(
  tx: Transaction,
  claim: { projectId: string; runId: string | null; claimedBy: string; createdAt: Date },
  files: readonly Transition[],
): Promise<void> {
  await insertRows<Claim>(
    tx,
    'Claim',
    files.map((file) => ({
      ...claim,
      id: newId('claim'),
      path: file.path,
      oldBlob: file.old_blob,
      newBlob: file.new_blob,
      newMode: file.new_mode,
    })),
  )
}

export function recordedFile(file: Transition): { path: string; blob: string | null; mode: string | null } {
  return { path: file.path, blob: file.new_blob, mode: file.new_mode }
}
