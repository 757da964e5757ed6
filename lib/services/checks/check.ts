import type { InputOf } from '@/lib/contracts/operations'
import type { Check } from '@/lib/contracts/resources/check'
import { countVerdicts, fails } from '@/lib/domain/changes/verdict'
import type { Call } from '../access/caller'
import { newId } from '../ids'
import type { ProjectRecord } from '../projects/record'
import { projectFor } from '../runs/create'
import { readRun } from '../runs/read-run'
import { runNotFound } from '../runs/record'
import { judgeBranch, namesOf, type StoredFile } from './judge'
import { getCheck } from './read'
import { findRuns } from './runs'
import { recordOnTapes } from './tapes'

type Input = InputOf<'checkBranch'>

const MOST_PATHS_ON_TAPE = 200
const MOST_TAPES = 200
/** A long-lived branch may have had thousands of runs that have nothing to do with these files. */
const MOST_BYSTANDERS = 10

export async function checkBranch(call: Call, input: Input): Promise<Check> {
  const { id: projectId, policy } = await projectOf(call, input)
  const runs = await findRuns(projectId, input, [...new Set(input.files.flatMap(namesOf))])
  const files = await judgeBranch(projectId, input, runs)
  const deciding = files.flatMap((file) =>
    file.verdict === 'unaccounted' ? [] : [file.run_id ?? [], file.runIds ?? []].flat(),
  )
  const concerned = [...input.runs, ...deciding, ...[...runs.own].slice(0, MOST_BYSTANDERS)]
  const runIds = [...new Set(concerned)].slice(0, MOST_TAPES)
  return getCheck(call, {
    id: await recordVerdict(call, { ...input, projectId, runIds, files }, policy.enforcement === 'watch'),
  })
}

function recordVerdict(
  call: Call,
  judged: Omit<Input, 'files'> & { projectId: string; runIds: string[]; files: StoredFile[] },
  isWatched: boolean,
): Promise<string> {
  const { projectId, runIds, files, base, head } = judged
  const id = newId('check')
  const failing = files.filter((file) => fails(file.verdict)).map((file) => file.path)
  const summary = {
    branch: judged.branch ?? null,
    base,
    head,
    strict: true,
    passed: failing.length === 0 || isWatched,
  }
  const details = {
    ...summary,
    ...(isWatched && failing.length > 0 ? { watched: true as const } : {}),
    check_id: id,
    project_id: projectId,
    counts: countVerdicts(files),
    paths: failing.slice(0, MOST_PATHS_ON_TAPE),
  }
  return recordOnTapes(call, runIds, {
    event: { event_type: 'branch_checked', details },
    async store(tx, createdAt) {
      const lists = { runIds: JSON.stringify(runIds), files: JSON.stringify(files) }
      await tx.branchCheck.create({ data: { ...summary, ...lists, id, projectId, createdAt } })
      return id
    },
  })
}

/** Every named run must exist, and in one project. */
async function projectOf(call: Call, input: Input): Promise<ProjectRecord> {
  const named = await Promise.all(input.runs.map((id) => readRun(call, id)))
  const project = await projectFor(call.caller, input.project ?? named[0]?.projectId)
  const stranger = named.find((run) => run.projectId !== project.id)
  if (stranger) {
    throw runNotFound(stranger.id)
  }
  return project
}
