// Loads a run's single edits and adds them up. The sum is kept for a while, since a page asks for it once for each file.
import { isRunsOwn } from '@/lib/domain/changes/file-change'
import type { Bridge, SingleEdit } from '@/lib/domain/changes/net'
import type { NetFile } from '@/lib/domain/changes/net-files'
import { database } from '@/lib/infra/database/client'
import type { Change, ChangeFile } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import { runJob } from '@/lib/infra/jobs/run'
import { shared } from '@/lib/infra/shared'
import { transitionOf } from '../work-tree/accounts'

export interface Narrowing {
  actId: string | undefined
  since: number | undefined
}

export interface Sum {
  files: NetFile[]
  pathsWithDrift: ReadonlySet<string>
  /** The `seq` of the last event that affects this sum. */
  seq: number
}

const CHANGES_A_QUERY = 100
const KEPT_MS = 30_000
const EVENTS_THAT_ALTER_IT = [
  ...['diff_applied', 'changes_reported', 'changes_claimed', 'changes_undone'],
  ...['drift_closed', 'changes_returned', 'text_erased'],
]

const kept = shared('net-changes', () => new Map<string, { seq: number; sum: Promise<Sum> }>())

export async function sumOfRun(runId: string, narrowing: Narrowing): Promise<Sum> {
  const last = await database().tapeEvent.aggregate({
    where: { tapeId: runId, eventType: { in: EVENTS_THAT_ALTER_IT } },
    _max: { seq: true },
  })
  const seq = last._max.seq ?? 0
  const key = `${runId} ${narrowing.actId} ${narrowing.since}`
  const known = kept.get(key)
  if (known?.seq === seq) return known.sum
  const entry = { seq, sum: loadSum(runId, narrowing, seq) }
  const forget = (): void => {
    if (kept.get(key)?.sum === entry.sum) kept.delete(key)
  }
  kept.set(key, entry)
  entry.sum.catch(forget)
  setTimeout(() => kept.get(key)?.seq === seq && kept.delete(key), KEPT_MS).unref()
  return entry.sum
}

export async function loadSum(runId: string, { actId, since }: Narrowing, seq: number): Promise<Sum> {
  const changes = await database().change.findMany({
    where: { runId, seq: { gt: since ?? 0, lte: seq } },
    orderBy: [{ seq: 'asc' }, { id: 'asc' }],
  })
  const edits: SingleEdit[] = []
  const pathsWithDrift = new Set<string>()
  for (let start = 0; start < changes.length; start += CHANGES_A_QUERY) {
    if (start > 0) await giveWay()
    const some = changes.slice(start, start + CHANGES_A_QUERY)
    const rows = await database().changeFile.findMany({
      where: { changeId: { in: some.map(({ id }) => id) } },
      omit: { addedLines: true, removedLines: true },
    })
    for (const change of some) {
      for (const row of rows.filter(({ changeId }) => changeId === change.id)) {
        // When showing the changes since a review, an undo counts as a change too, because the reviewer saw the work that it
        // removed.
        const isNewToReader = since !== undefined && (row.undoneBy !== null || isRunsOwn(row))
        const isCounted =
          (isNewToReader || isWorkOfRun(change, row)) && (actId === undefined || change.actId === actId)
        if (isCounted && row.attribution === 'drift' && row.resolution === null) pathsWithDrift.add(row.path)
        const { binary, additions, deletions, patch } = row
        edits.push({
          ...transitionOf(row),
          ...{ binary, additions, deletions, patch, isCounted },
          old_path: row.oldPath,
          bridge: row.bridge === null ? null : (JSON.parse(row.bridge) as Bridge),
          workTree: change.commit === null ? change.workTree : 'executor',
        })
      }
    }
  }
  const size = edits.reduce((total, { patch }) => total + (patch?.length ?? 0), 0)
  return { files: await runJob('netFiles', size, edits), pathsWithDrift, seq }
}

function isWorkOfRun(
  { source }: Change,
  row: Pick<ChangeFile, 'attribution' | 'resolution' | 'undoneBy'>,
): boolean {
  return source !== 'undo' && source !== 'redo' && row.undoneBy === null && isRunsOwn(row)
}
