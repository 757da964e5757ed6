import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { Change, FileEdit, RunChanges } from '@/lib/contracts/resources/change'
import { orderFiles, untouchedEntries } from '@/lib/domain/changes/compare'
import type { Attribution, FileStatus, Resolution } from '@/lib/domain/changes/file-change'
import { ActgateError } from '@/lib/domain/errors'
import type { Companion } from '@/lib/domain/paths/companions'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import type { ChangeFile as ChangeFileRow, Change as ChangeRow } from '@/lib/infra/database/models'
import { giveWay } from '@/lib/infra/give-way'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { grantedFiles, loadAct, type RunRecord } from '../runs/record'
import { WITHOUT_TEXT } from '../work-tree/accounts'
import { loadActs } from './acts'

const CHANGES_A_QUERY = 100
const LONGEST_SUBJECT = 200

export async function getChanges(call: Call, input: InputOf<'getChanges'>): Promise<RunChanges> {
  const run = await readRun(call, input.id)
  const changes = await database().change.findMany({
    where: { runId: run.id },
    orderBy: [{ seq: 'asc' }, { id: 'asc' }],
  })
  const acts = (await loadActs(run.id)).map(({ id }) => id)
  const editsByPath = new Map<string, FileEdit[]>()
  for (let start = 0; start < changes.length; start += CHANGES_A_QUERY) {
    if (start > 0) await giveWay()
    const ids = changes.slice(start, start + CHANGES_A_QUERY).map((change) => change.id)
    const rows = await database().changeFile.findMany({
      where: { changeId: { in: ids } },
      omit: WITHOUT_TEXT,
    })
    rows.sort((one, other) => ids.indexOf(one.changeId) - ids.indexOf(other.changeId))
    for (const row of rows) {
      const edits = editsByPath.get(row.path) ?? []
      edits.push(editOf(row))
      editsByPath.set(row.path, edits)
    }
  }
  const claimants = await claimantsByPath(run)
  const files = orderFiles(editsByPath).map((file) => ({
    ...file,
    claimed_by: [...(claimants.get(file.path) ?? [])],
  }))
  return {
    changes: changes.map((change) => changeOf(change, acts)),
    files,
    untouched: untouchedEntries(await plannedPaths(run), files),
  }
}

async function claimantsByPath({ id: runId, projectId }: RunRecord): Promise<Map<string, Set<string>>> {
  const claims = await database().claim.findMany({
    where: { projectId, runId },
    select: { path: true, claimedBy: true },
  })
  const names = new Map<string, Set<string>>()
  for (const { path, claimedBy } of claims)
    names.set(path, (names.get(path) ?? new Set<string>()).add(claimedBy))
  return names
}

export async function getFilePatch(
  call: Call,
  input: InputOf<'getFilePatch'>,
): Promise<AnswerOf<'getFilePatch'>> {
  const run = await readRun(call, input.id)
  const file = await database().changeFile.findUnique({
    where: { changeId_path: { changeId: input.change, path: input.path }, change: { runId: run.id } },
    select: { patch: true },
  })
  if (!file) {
    throw new ActgateError(
      'not_found',
      localize(ERROR_TEXT, 'changes.notFound', {
        change: JSON.stringify(input.change),
        path: JSON.stringify(input.path),
      }),
    )
  }
  return file
}

/**
 * The paths of an Act, or of the newest plan if there is no Act. Companion files, such as lock files, are left out, because a
 * scope includes every lock file that its manifests might have, whether or not it exists.
 */
export async function plannedPaths(run: RunRecord, actId = run.lastActId): Promise<string[]> {
  const act = await loadAct(database(), actId)
  const revision = await database().planRevision.findUnique({
    where: { runId_number: { runId: run.id, number: act?.revision ?? run.revision } },
    select: { files: true, companions: true },
  })
  if (!revision) return []
  const companions = new Set((JSON.parse(revision.companions) as Companion[]).map(({ path }) => path))
  const paths = act ? grantedFiles(act) : (JSON.parse(revision.files) as string[])
  return paths.filter((path) => !companions.has(path))
}

function changeOf(row: ChangeRow, actIds: readonly string[]): Change {
  return {
    id: row.id,
    seq: row.seq,
    source: row.source as Change['source'],
    act: actIds.indexOf(row.actId ?? '') + 1 || null,
    work_tree: row.workTree,
    commit: row.commit,
    subject: row.message?.trim().split('\n', 1)[0]?.slice(0, LONGEST_SUBJECT).toWellFormed() || null,
    created_at: row.createdAt.toISOString(),
  }
}

function editOf(row: Omit<ChangeFileRow, keyof typeof WITHOUT_TEXT>): FileEdit {
  return {
    change_id: row.changeId,
    status: row.status as FileStatus,
    attribution: row.attribution as Attribution,
    resolution: row.resolution as Resolution | null,
    old_path: row.oldPath,
    old_blob: row.oldBlob,
    new_blob: row.newBlob,
    undone_by: row.undoneBy,
    old_mode: row.oldMode,
    new_mode: row.newMode,
    same_content: row.oldBlob === row.newBlob,
    binary: row.binary,
    additions: row.additions,
    deletions: row.deletions,
  }
}
