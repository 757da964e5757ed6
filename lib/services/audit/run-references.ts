import type { Violation } from '@/lib/contracts/resources/audit'
import { database } from '@/lib/infra/database/client'
import { giveWay } from '@/lib/infra/give-way'
import { runUrl } from '../runs/record'

type RunReference = Pick<Violation, 'run_id' | 'run_title' | 'seq' | 'url' | 'project'>

/** Loads the runs of these rows in one query, and returns a function that gives a row's run title, project and link. */
export async function loadRunReferences(
  rows: readonly { runId: string }[],
): Promise<(row: { runId: string; seq: number }) => RunReference> {
  await giveWay()
  const runs = await database().run.findMany({
    where: { id: { in: [...new Set(rows.map((row) => row.runId))] } },
    select: { id: true, title: true, project: { select: { id: true, name: true } } },
  })
  const byId = new Map(runs.map((run) => [run.id, run]))
  return ({ runId, seq }) => ({
    run_id: runId,
    run_title: byId.get(runId)?.title ?? runId,
    seq,
    url: `${runUrl(runId)}?event=${seq}#tape`,
    project: byId.get(runId)?.project ?? { id: '', name: '' },
  })
}
