import type { RequestOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { compileSecrecy } from '../work-tree/concealed'
import { blobOf, type Difference, isSubmodule, modeOf } from '../work-tree/content'
import { diffTexts, textOf } from '../work-tree/describe'
import { differences } from '../work-tree/git/trees'
import { MOST_KEPT_BYTES, readFromGit } from '../work-tree/state/store'
import { isBinary } from '../work-tree/texts'
import { readBaseHistory, readEarlierNames, readRenames, readVersions, WITH_FETCHING } from './history'

export type BranchFile = RequestOf<'checkBranch'>['files'][number]

const FILES_AT_ONCE = 500
/** The limit on lines across all files, which keeps the request within the size that the server accepts. */
const MOST_LINES = 800_000

/** The files that a branch changes, with the hashes of their changed lines and their history. */
export async function readBranchFiles(
  root: string,
  base: string,
  head: string,
): Promise<{ files: BranchFile[]; base_since: number | null }> {
  const changed = await differences(root, base, head)
  if (changed.size > LIMITS.checkFiles) {
    const message = `A check takes at most ${LIMITS.checkFiles} files, and HEAD changes ${changed.size}. Is --base right?`
    throw new ActgateError('too_large', message)
  }
  const paths = [...changed.keys()]
  const renames = await readRenames(root, base, head)
  const earlierNames = await readEarlierNames(root, base)
  const versions = await readVersions(root, `${base}..${head}`, paths)
  const history = await readBaseHistory(root, base, [...paths, ...paths.flatMap(earlierNames)])
  const lines = await readLines(root, changed, renames)
  const files = Array.from(changed, ([path, { from, to }]): BranchFile => {
    const earlier = earlierNames(renames.get(path) ?? path)
    return {
      ...{ path, old_blob: blobOf(from), new_blob: blobOf(to), old_mode: modeOf(from), new_mode: modeOf(to) },
      ...lines.get(path),
      renamed_from: renames.get(path),
      earlier_paths: earlier,
      versions: versions.get(path) ?? [],
      base_commits: [path, ...earlier].flatMap((name) => history.commits.get(name) ?? []).slice(0, 1000),
    }
  })
  return { files, base_since: history.since }
}

async function readLines(
  root: string,
  changed: ReadonlyMap<string, Difference>,
  renames: ReadonlyMap<string, string>,
): Promise<Map<string, Partial<BranchFile>>> {
  const isSecret = compileSecrecy(Array.from(changed, ([path, difference]) => ({ path, ...difference })))
  const changes = Array.from(changed, ([path, { from, to }]) => ({
    path,
    from: changed.get(renames.get(path) ?? '')?.from ?? from,
    to,
  }))
  const found = new Map<string, Partial<BranchFile>>()
  let room = MOST_LINES
  for (let start = 0; start < changes.length; start += FILES_AT_ONCE) {
    const some = changes.slice(start, start + FILES_AT_ONCE).filter((change) => !isSecret(change))
    const ids = some.flatMap(({ from, to }) =>
      [from, to].flatMap((each) => (isSubmodule(each) ? [] : (blobOf(each) ?? []))),
    )
    const blobs = await readFromGit(root, [...new Set(ids)], MOST_KEPT_BYTES, WITH_FETCHING)
    for (const { path, from, to } of some) {
      const [before, after] = [textOf(from, blobs), textOf(to, blobs)]
      const bytes = blobs.get(blobOf(to ?? from) ?? '')
      if (isSubmodule(to ?? from) || (bytes && isBinary(bytes))) {
        found.set(path, { binary: true })
      } else if (before !== null && after !== null) {
        const { lines, added, removed } = diffTexts(before, after)
        if (!lines || added.length + removed.length > room) continue
        room -= added.length + removed.length
        found.set(path, {
          lines,
          added_at: added.map((index) => index + 1),
          removed_at: removed.map((index) => index + 1),
        })
      }
    }
  }
  return found
}
