import type { InputOf } from '@/lib/contracts/operations'
import type { Check, CheckedFile } from '@/lib/contracts/resources/check'
import { isSameChange } from '@/lib/domain/changes/attribute'
import { countVerdicts, isClaimable } from '@/lib/domain/changes/verdict'
import { ActgateError } from '@/lib/domain/errors'
import { database } from '@/lib/infra/database/client'
import { publicUrl } from '@/lib/infra/settings'
import { type Call, reaches } from '../access/caller'
import { loadProject } from '../projects/record'
import { runUrl } from '../runs/record'
import { byPath, claimedChanges } from '../work-tree/accounts'

export async function getCheck({ caller }: Call, { id }: InputOf<'getCheck'>): Promise<Check> {
  const row = await database().branchCheck.findUnique({ where: { id } })
  if (!row || !reaches(caller, row.projectId)) {
    throw new ActgateError('not_found', `There is no check ${JSON.stringify(id)}.`)
  }
  const project = await loadProject(database(), row.projectId)
  const runs = await database().run.findMany({
    where: { id: { in: JSON.parse(row.runIds) as string[] } },
    select: { id: true, title: true },
    orderBy: { createdAt: 'asc' },
  })
  const files = await withLaterClaims(row.projectId, JSON.parse(row.files) as CheckedFile[])
  return {
    id,
    url: `${publicUrl()}/checks/${id}`,
    project: { id: project.id, name: project.name },
    branch: row.branch,
    base: row.base,
    head: row.head,
    strict: row.strict,
    passed: row.passed,
    counts: countVerdicts(files),
    runs: runs.map((run) => ({ ...run, url: runUrl(run.id) })),
    files,
    created_at: row.createdAt.toISOString(),
  }
}

async function withLaterClaims(projectId: string, files: CheckedFile[]): Promise<CheckedFile[]> {
  const paths = files.filter(isClaimable).map((file) => file.path)
  const claims = byPath(await claimedChanges(database(), projectId, paths))
  return files.map((file) => {
    const claim = claims.get(file.path)?.find((account) => isSameChange(account, file))
    return claim ? { ...file, claimed_by: claim.claimedBy ?? null } : file
  })
}
