import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { overlappingEntries } from '@/lib/domain/paths/scope'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { grantedFiles, runUrl } from '../runs/record'

const MOST_COMPARED_ACTS = 100

export async function listOverlaps(
  call: Call,
  input: InputOf<'listOverlaps'>,
): Promise<AnswerOf<'listOverlaps'>> {
  const run = await readRun(call, input.id)
  const revision = await database().planRevision.findUnique({
    where: { runId_number: { runId: run.id, number: run.revision } },
    select: { files: true },
  })
  if (!revision) return { runs: [] }
  const others = await database().run.findMany({
    where: {
      projectId: run.projectId,
      id: { not: run.id },
      actExpiresAt: { gt: new Date() },
      actId: { not: null },
    },
    select: { id: true, title: true, acts: { where: { endedAt: null } } },
    orderBy: { actExpiresAt: 'desc' },
    take: MOST_COMPARED_ACTS,
  })
  const planned = JSON.parse(revision.files) as string[]
  const runs = others.map(({ id, title, acts }) => ({
    ...{ id, title, url: runUrl(id) },
    paths: overlappingEntries(planned, acts.flatMap(grantedFiles)),
  }))
  return { runs: runs.filter(({ paths }) => paths.length > 0) }
}
