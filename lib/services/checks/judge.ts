import type { InputOf } from '@/lib/contracts/operations'
import type { CheckedFile } from '@/lib/contracts/resources/check'
import {
  type BranchFile,
  type Finding,
  isNothing,
  judgeFile,
  type Missing,
} from '@/lib/domain/changes/judge-file'
import { LineCounts, type PackedLines, packLines, unpackLines } from '@/lib/domain/changes/line-hashes'
import { giveWay } from '@/lib/infra/give-way'
import { inChunks } from '../work-tree/accounts'
import { loadRecords } from './records'
import { type BranchRuns, runsWithContent } from './runs'

type Input = InputOf<'checkBranch'>
type SentFile = Input['files'][number]

/** A file as a check stores it. The hashes are what a claim needs, and no route gives them out. */
export interface StoredFile extends CheckedFile {
  hashes?: Partial<Record<CheckedFile['unclaimed'][number], PackedLines | undefined>>
  runIds?: string[]
  renamed?: { path: string; blob: string | null; mode: string | null } | undefined
}

const MOST_NAMED_LINES = 100
const FILES_AT_ONCE = 100

export function namesOf(file: SentFile): string[] {
  return [file.path, ...(file.renamed_from ? [file.renamed_from] : []), ...file.earlier_paths]
}

export async function judgeBranch(projectId: string, input: Input, runs: BranchRuns): Promise<StoredFile[]> {
  const runIds = [...new Set([...runs.own, ...runs.nearby])]
  const includesRun = (id: string): boolean => runs.own.has(id) || runs.nearby.has(id)
  const commits = new Set([input.base, input.head, ...input.commits])
  const work = {
    projectId,
    branch: input.branch ?? null,
    baseBranch: input.base_branch ?? null,
    ownRuns: runs.own,
    commits,
    includesRun,
  }
  const sent = new Map(input.files.map((file) => [file.path, file]))
  const sources = new Set(input.files.map((file) => file.renamed_from))

  const judged: StoredFile[] = []
  for (const chunk of inChunks(input.files, FILES_AT_ONCE)) {
    if (judged.length > 0) await giveWay()
    const recordsAt = await loadRecords(work, runIds, [...new Set(chunk.flatMap(namesOf))])
    for (const file of chunk) {
      const source = sent.get(file.renamed_from ?? '')
      // The lines of a renamed file are judged under its new name.
      const lines = sources.has(file.path) ? { added: '', removed: '' } : file.lines
      const subject = branchFile({ ...file, lines }, source, input, commits)
      const finding = judgeFile(subject, recordsAt(namesOf(file)), (id) => runs.own.has(id))
      judged.push(stored(file, source, subject, finding))
    }
  }
  const elsewhere = await runsWithContent(
    projectId,
    judged.filter(({ verdict }) => verdict === 'unaccounted'),
  )
  return judged.map((file) => {
    const other = elsewhere.get(file.path)
    return other === undefined || includesRun(other) ? file : { ...file, run_id: other }
  })
}

function branchFile(
  file: SentFile,
  source: SentFile | undefined,
  input: Input,
  commits: Set<string>,
): BranchFile {
  const { path, new_blob, new_mode, binary, versions } = file
  const { old_blob, old_mode } = source ?? file
  const baseCommits = [...file.base_commits, ...(source?.base_commits ?? [])].map(
    ({ time, blob, lines }) => ({
      ...{ time, blob },
      lines: lines ? unpackLines(lines) : null,
    }),
  )
  return {
    ...{ path, old_blob, old_mode, new_blob, new_mode, binary },
    old_path: source?.path ?? null,
    lines: file.lines ? unpackLines(file.lines) : null,
    history: { baseBlob: old_blob, baseCommits, baseSince: input.base_since ?? null, commits, versions },
  }
}

function stored(
  file: SentFile,
  source: SentFile | undefined,
  { lines }: BranchFile,
  finding: Finding,
): StoredFile {
  const { path, old_blob, new_blob, old_mode, new_mode } = file
  const { verdict, change, missing, missingBesideDrift: other } = finding
  const picked = <Item>(items: readonly Item[], indexes: readonly number[]): Item[] =>
    indexes.flatMap((index) => items[index] ?? [])
  const hashesOf = ({ added, removed }: Missing): PackedLines | undefined =>
    lines
      ? packLines({ added: picked(lines.added, added), removed: picked(lines.removed, removed) })
      : undefined
  const without = (indexes: number[], others: number[]): number[] => {
    const left = LineCounts.of(others.map(String))
    return indexes.filter((index) => !left.take(String(index)))
  }
  const drift = {
    added: without(missing.added, other.added),
    removed: without(missing.removed, other.removed),
    whole: missing.whole && !other.whole,
  }
  return {
    ...{ path, old_blob, new_blob, old_mode, new_mode, verdict },
    run_id: change?.runId ?? null,
    claimed_by: change?.claimedBy ?? null,
    missing_lines: {
      added: picked(file.added_at, missing.added.slice(0, MOST_NAMED_LINES)),
      removed: picked(file.removed_at, missing.removed.slice(0, MOST_NAMED_LINES)),
    },
    unclaimed: [
      ...(isNothing(other) ? [] : ['other' as const]),
      ...(isNothing(drift) ? [] : ['drift' as const]),
    ],
    hashes: isNothing(missing) ? {} : { other: hashesOf(other), drift: hashesOf(drift) },
    runIds: finding.runIds.filter((id) => verdict !== 'unaccounted' || id === change?.runId),
    renamed: source && { path: source.path, blob: source.old_blob, mode: source.old_mode },
  }
}
