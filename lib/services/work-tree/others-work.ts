import { wasAllowed } from '@/lib/domain/changes/file-change'
import type { UncommittedFile } from '@/lib/domain/tool-calls/git-facts'
import type { Transaction } from '@/lib/infra/database/client'
import type { RunRecord } from '../runs/record'
import { byPath, inChunks } from './accounts'

interface RecordedChange {
  oldBlob: string | null
  newBlob: string | null
  attribution: string
  change: { runId: string }
}

/** Sorts out the uncommitted files to which another run has contributed, and those that only this run has changed while watched. */
export async function authorsOfUncommitted(
  reader: Transaction,
  run: RunRecord,
  files: readonly UncommittedFile[],
): Promise<Record<'othersWork' | 'watchedWork', Set<string>>> {
  const [othersWork, watchedWork] = [new Set<string>(), new Set<string>()]
  for (const chunk of inChunks(files)) {
    const rows = await reader.changeFile.findMany({
      where: {
        path: { in: chunk.map(({ path }) => path) },
        change: { source: 'work_tree', run: { projectId: run.projectId } },
      },
      select: {
        path: true,
        oldBlob: true,
        newBlob: true,
        attribution: true,
        change: { select: { runId: true } },
      },
      orderBy: { change: { createdAt: 'desc' } },
    })
    const changes = byPath(rows)
    for (const file of chunk) {
      const steps = sinceCommit(file, changes.get(file.path) ?? [])
      const isOwn = ({ change }: RecordedChange): boolean => change.runId === run.id
      if (steps.some((step) => wasAllowed(step.attribution) && !isOwn(step))) othersWork.add(file.path)
      const reachesCommit = steps.at(-1)?.oldBlob === (file.committed_blob ?? null)
      if (reachesCommit && steps.every((step) => step.attribution === 'watched' && isOwn(step)))
        watchedWork.add(file.path)
    }
  }
  return { othersWork, watchedWork }
}

/** Follows the recorded changes, newest first, from what the file holds now back to what is committed. */
function sinceCommit(file: UncommittedFile, changes: readonly RecordedChange[]): RecordedChange[] {
  const steps: RecordedChange[] = []
  let blob = file.blob ?? null
  for (const change of changes) {
    if (blob === (file.committed_blob ?? null)) break
    if (change.newBlob !== blob) continue
    steps.push(change)
    blob = change.oldBlob
  }
  return steps
}
