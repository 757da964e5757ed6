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

/** Of these uncommitted files, those to which another run has contributed since the last commit. */
export async function pathsWithOthersWork(
  reader: Transaction,
  run: RunRecord,
  files: readonly UncommittedFile[],
): Promise<Set<string>> {
  const paths = new Set<string>()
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
      if (holdsOthersWork(file, changes.get(file.path) ?? [], run.id)) paths.add(file.path)
    }
  }
  return paths
}

/** Follows the recorded changes, newest first, from what the file holds now back to what is committed. */
function holdsOthersWork(file: UncommittedFile, changes: readonly RecordedChange[], runId: string): boolean {
  let blob = file.blob ?? null
  for (const { oldBlob, newBlob, attribution, change } of changes) {
    if (blob === (file.committed_blob ?? null)) break
    if (newBlob !== blob) continue
    if (wasAllowed(attribution) && change.runId !== runId) return true
    blob = oldBlob
  }
  return false
}
