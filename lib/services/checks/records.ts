// Loads what a branch's work has on record at the paths of a check.
import type { RecordedChange } from '@/lib/domain/changes/history'
import type { FileRecords } from '@/lib/domain/changes/judge-file'
import { database } from '@/lib/infra/database/client'
import type { Claim, Prisma } from '@/lib/infra/database/models'
import { byPath, inChunks, linesOf, transitionOf, UNDER_AN_ACT } from '../work-tree/accounts'

export interface BranchWork {
  projectId: string
  branch: string | null
  /** The merge base, and the branch's own commits. */
  commits: ReadonlySet<string>
  baseBranch: string | null
  ownRuns: ReadonlySet<string>
  /** Whether a run's changes may be part of the branch. */
  includesRun(runId: string): boolean
}

/** Gives the records of a file that has had these names. */
export type RecordsAt = (paths: readonly string[]) => FileRecords

const OPEN_DRIFT: Prisma.ChangeFileWhereInput = {
  attribution: 'drift',
  OR: [{ resolution: null }, { resolution: 'set_aside' }],
}

export async function loadRecords(
  work: BranchWork,
  runIds: string[],
  paths: readonly string[],
): Promise<RecordsAt> {
  const permitted = await loadChanges(work, runIds, paths, UNDER_AN_ACT)
  const changes = {
    permitted: byName(permitted),
    drift: byName(await loadChanges(work, runIds, paths, OPEN_DRIFT)),
    claimed: byName(await loadClaims(work, paths)),
  }
  return (names) => {
    const all = withEarlierNames(names, changes.permitted)
    const at = (groups: Map<string, RecordedChange[]>): RecordedChange[] =>
      [...new Set(all.flatMap((name) => groups.get(name) ?? []))].sort((one, other) => one.time - other.time)
    return { permitted: at(changes.permitted), claimed: at(changes.claimed), drift: at(changes.drift) }
  }
}

/** A rename is listed under both of its names. */
function byName(changes: readonly RecordedChange[]): Map<string, RecordedChange[]> {
  const named = changes.flatMap((change) =>
    [change.path, ...(change.old_path ? [change.old_path] : [])].map((path) => ({ path, change })),
  )
  return new Map([...byPath(named)].map(([path, entries]) => [path, entries.map(({ change }) => change)]))
}

function withEarlierNames(names: readonly string[], changes: Map<string, RecordedChange[]>): string[] {
  const all = new Set(names)
  for (const name of all) for (const { old_path } of changes.get(name) ?? []) if (old_path) all.add(old_path)
  return [...all]
}

/** It also follows the executor's renames back, to the changes that a file had under an earlier name. */
async function loadChanges(
  work: BranchWork,
  runIds: string[],
  paths: readonly string[],
  kind: Prisma.ChangeFileWhereInput,
): Promise<RecordedChange[]> {
  const changes = new Map<string, RecordedChange>()
  const asked = new Set(paths)
  for (let wanted = [...asked]; wanted.length > 0; ) {
    const earlierNames: string[] = []
    for (const runs of inChunks(runIds)) {
      for (const chunk of inChunks(wanted, 250)) {
        const here = {
          change: { runId: { in: runs } },
          OR: [{ path: { in: chunk } }, { oldPath: { in: chunk } }],
        }
        const rows = await database().changeFile.findMany({
          where: { AND: [here, kind] },
          omit: { bridge: true },
          include: { change: true },
          orderBy: { change: { seq: 'asc' } },
        })
        for (const { change, ...row } of rows) {
          // A run that never worked on this branch counts only with the changes that it made on the base branch and did not
          // undo.
          const isOnBase = (change.branch ?? work.baseBranch) === work.baseBranch && row.undoneBy === null
          if (!isOnBase && !work.ownRuns.has(change.runId)) continue
          const where = {
            runId: change.runId,
            head: change.parentCommit,
            time: change.createdAt.getTime(),
            notBefore: (change.notBefore ?? change.createdAt).getTime(),
          }
          const made = { ...transitionOf(row), old_path: row.oldPath, lines: linesOf(row) }
          changes.set(`${change.id} ${row.path}`, { ...made, ...where })
          if (row.oldPath !== null && !asked.has(row.oldPath)) earlierNames.push(row.oldPath)
          asked.add(row.oldPath ?? row.path)
        }
      }
    }
    wanted = earlierNames
  }
  return [...changes.values()]
}

async function loadClaims(work: BranchWork, paths: readonly string[]): Promise<RecordedChange[]> {
  const isOfBranch = ({ runId, branch, head, changedAt }: Claim): boolean => {
    if (changedAt === null) return true
    if (runId !== null) return work.includesRun(runId)
    return (branch !== null && branch === work.branch) || work.commits.has(head ?? '')
  }
  const claims: RecordedChange[] = []
  for (const chunk of inChunks(paths)) {
    const rows = await database().claim.findMany({
      where: { projectId: work.projectId, path: { in: chunk } },
    })
    for (const row of rows.filter(isOfBranch)) {
      const { runId, claimedBy, head } = row
      const time = (row.changedAt ?? row.createdAt).getTime()
      const made = {
        ...transitionOf(row),
        old_path: row.oldPath,
        lines: linesOf(row),
        isPartial: row.partial,
        wasCommitted: runId === null && row.changedAt !== null,
      }
      claims.push({ ...made, runId, claimedBy, head, time, notBefore: time })
    }
  }
  return claims
}
