import type { Download } from '@/lib/contracts/operation'
import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { NetChange } from '@/lib/contracts/resources/result'
import { resultPatch } from '@/lib/domain/changes/result-patch'
import { unusedEntries } from '@/lib/domain/paths/scope'
import { sha256 } from '@/lib/domain/tape/chain'
import type { Act } from '@/lib/infra/database/models'
import type { Call, Caller } from '../access/caller'
import { findAct, loadActs } from '../changes/acts'
import { plannedPaths } from '../changes/read'
import { lastReviewedSeq } from '../reviews/review-changes'
import { readRun } from '../runs/read-run'
import type { RunRecord } from '../runs/record'
import { type Sum, sumOfRun } from './edits'

type Input = InputOf<'getNetChange'>

export interface Selection {
  run: RunRecord
  acts: Act[]
  /** The one Act that was asked for. */
  act: Act | undefined
  sum: Sum
}

export async function select(call: Call, input: Input): Promise<Selection> {
  const run = await readRun(call, input.id)
  const acts = await loadActs(run.id)
  const act = input.act ? findAct(acts, input.act) : undefined
  return { run, acts, act, sum: await sumOfRun(run.id, { actId: act?.id, since: input.since }) }
}

export async function getNetChange(call: Call, input: Input): Promise<NetChange> {
  return netChangeView(call.caller, await select(call, input))
}

export async function netChangeView(caller: Caller, { run, acts, act, sum }: Selection): Promise<NetChange> {
  const { files, pathsWithDrift, seq } = sum
  const touched = files.flatMap(({ path, old_path }) => [path, old_path ?? path])
  return {
    files: files.map(({ patch, ...file }) => ({
      ...file,
      drift: pathsWithDrift.has(file.path) || pathsWithDrift.has(file.old_path ?? ''),
      diff_id: patch && sha256(patch).slice(0, 16),
    })),
    additions: files.reduce((total, file) => total + file.additions, 0),
    deletions: files.reduce((total, file) => total + file.deletions, 0),
    untouched: unusedEntries(await plannedPaths(run, act?.id), touched),
    act_count: acts.length,
    seq,
    reviewed_seq: await lastReviewedSeq(run.id, caller),
  }
}

export async function getNetPatch(
  call: Call,
  input: InputOf<'getNetPatch'>,
): Promise<AnswerOf<'getNetPatch'>> {
  const { sum } = await select(call, input)
  return { patch: sum.files.find(({ path }) => path === input.path)?.patch ?? null }
}

export async function exportResultPatch(call: Call, input: Input): Promise<Download> {
  const { run, sum } = await select(call, input)
  async function* chunks(): AsyncGenerator<string> {
    yield* resultPatch(sum.files)
  }
  return { filename: `${run.id}.patch`, chunks: chunks() }
}
