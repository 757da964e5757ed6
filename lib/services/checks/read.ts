import type { InputOf } from '@/lib/contracts/operations'
import type { Check } from '@/lib/contracts/resources/check'
import { isSameChange } from '@/lib/domain/changes/attribute'
import { countVerdicts, fails, isClaimable } from '@/lib/domain/changes/verdict'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { BranchCheck } from '@/lib/infra/database/models'
import { publicUrl } from '@/lib/infra/settings'
import { type Call, reaches } from '../access/caller'
import { loadProject } from '../projects/record'
import { runUrl } from '../runs/record'
import { byPath, inChunks, transitionOf } from '../work-tree/accounts'
import type { StoredFile } from './judge'

export async function loadCheck({ caller }: Call, id: string): Promise<BranchCheck> {
  const row = await database().branchCheck.findUnique({ where: { id } })
  if (!row || !reaches(caller, row.projectId)) {
    throw new ActgateError('not_found', localize(ERROR_TEXT, 'checks.notFound', { id: JSON.stringify(id) }))
  }
  return row
}

export async function getCheck(call: Call, { id }: InputOf<'getCheck'>): Promise<Check> {
  const row = await loadCheck(call, id)
  const project = await loadProject(database(), row.projectId)
  const runs = await database().run.findMany({
    where: { id: { in: JSON.parse(row.runIds) as string[] }, removedAt: null },
    select: { id: true, title: true },
    orderBy: { createdAt: 'asc' },
  })
  const stored = await filesOf(database(), row)
  const working = new Set(stored.flatMap((file) => file.runIds ?? file.run_id ?? []))
  const files = stored.map(({ hashes: _hashes, renamed: _renamed, runIds: _runIds, ...file }) => file)
  return {
    id,
    url: `${publicUrl()}/checks/${id}`,
    project: { id: project.id, name: project.name, enforcement: project.policy.enforcement },
    branch: row.branch,
    base: row.base,
    head: row.head,
    strict: row.strict,
    passed: row.passed,
    watched: row.passed && row.strict && files.some(({ verdict }) => fails(verdict)),
    counts: countVerdicts(files),
    runs: runs.map((run) => ({ ...run, url: runUrl(run.id), has_work: working.has(run.id) })),
    files,
    created_at: row.createdAt.toISOString(),
  }
}

/** A check's files, with what has been claimed of them since. */
export async function filesOf(reader: Transaction, check: BranchCheck): Promise<StoredFile[]> {
  // The first release stored neither of these two fields.
  const files = (JSON.parse(check.files) as StoredFile[]).map((file) => ({
    ...file,
    missing_lines: file.missing_lines ?? { added: [], removed: [] },
    unclaimed: file.unclaimed ?? (isClaimable(file) ? ['other' as const] : []),
  }))
  const rows = []
  for (const chunk of inChunks(files.filter(isClaimable).map(({ path }) => path))) {
    const where = { projectId: check.projectId, path: { in: chunk }, createdAt: { gte: check.createdAt } }
    rows.push(...(await reader.claim.findMany({ where })))
  }
  const claims = byPath(rows)
  return files.map((file) => {
    const change = { ...file, old_blob: file.renamed?.blob ?? file.old_blob }
    const matching = claims.get(file.path)?.filter((claim) => isSameChange(transitionOf(claim), change)) ?? []
    const whole = matching.find(({ partial }) => !partial)
    if (whole) return { ...file, claimed_by: whole.claimedBy, unclaimed: [] }
    return matching.length > 0
      ? { ...file, unclaimed: file.unclaimed.filter((part) => part !== 'other') }
      : file
  })
}
