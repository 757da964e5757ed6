import { sideOf, type WovenLine } from '../diff/weave'
import { LineCounts } from './line-hashes'
import type { SummedFile } from './net'

/** As in git, half of a file has to stay the same. */
const LEAST_SIMILARITY = 0.5
const MOST_COMPARED_PAIRS = 10_000

/** Joins each deleted file with an added one that holds much the same, as `git diff` does. */
export function withRenames(files: readonly SummedFile[]): SummedFile[] {
  const deleted = files.filter((file) => file.old_blob !== null && file.new_blob === null)
  const added = files.filter((file) => file.old_blob === null && file.new_blob !== null)
  const sources = new Map<SummedFile, SummedFile>()
  const joined = new Set<SummedFile>()
  const join = (source: SummedFile | undefined, target: SummedFile): void => {
    if (!source || joined.has(source) || sources.has(target) || source.path === target.path) return
    sources.set(target, source)
    joined.add(source)
  }

  const byBlob = new Map<string | null, SummedFile[]>()
  for (const file of deleted) byBlob.set(file.old_blob, byBlob.get(file.old_blob) ?? [])
  for (const file of deleted.toReversed()) byBlob.get(file.old_blob)?.push(file)
  for (const file of added) join(byBlob.get(file.new_blob)?.pop(), file)

  const [lost, found] = [
    deleted.filter((file) => !joined.has(file)),
    added.filter((file) => !sources.has(file)),
  ]
  if (lost.length * found.length <= MOST_COMPARED_PAIRS) {
    const pairs = lost.flatMap((source) =>
      found.map((target) => ({ source, target, score: similarity(source, target) })),
    )
    const likely = pairs
      .filter(({ score }) => score >= LEAST_SIMILARITY)
      .sort((one, other) => other.score - one.score)
    for (const { source, target } of likely) join(source, target)
  }
  return files.filter((file) => !joined.has(file)).map((file) => renamed(sources.get(file), file))
}

function similarity(source: SummedFile, target: SummedFile): number {
  const [before, after] = [sideOf(source.weave ?? [], 'isOld'), sideOf(target.weave ?? [], 'isNew')]
  const size = (lines: readonly string[]): number => lines.reduce((total, line) => total + line.length, 0)
  const remaining = LineCounts.of(before)
  return size(after.filter((line) => remaining.take(line))) / Math.max(1, size(before), size(after))
}

function renamed(source: SummedFile | undefined, target: SummedFile): SummedFile {
  if (!source) return target
  const weave: WovenLine[] = [...(source.weave ?? []), ...(target.weave ?? [])]
  const { path: old_path, old_blob, old_mode } = source
  return { ...target, old_path, old_blob, old_mode, weave: old_blob === target.new_blob ? [] : weave }
}
