import { isActgateError } from '@/lib/domain/errors'
import { patchTooLarge } from '@/lib/domain/patch/problems'
import type { Bytes } from '@/lib/domain/patch/types'
import { noRepository, type Repository } from './repository'
import { causeOf, type GitOptions, runGit, tryGit } from './run'

export const SUBMODULE_MODE = '160000'

/** A file of a tree. `content` is set once a patch has written it. */
export type Entry = { mode: string; id: string; content?: Buffer }
export type Tree = Map<Bytes, Entry>

export async function readTree(
  git: GitOptions,
  repository: Repository,
  commit: string | null,
): Promise<Tree> {
  const tree: Tree = new Map()
  if (commit === null) return tree
  if (!/^[0-9a-f]{40,64}$/.test(commit)) throw noRepository(repository.root, `"${commit}" is not a commit id`)
  const result = await tryGit(['ls-tree', '-r', '-z', `${commit}^{commit}`], git)
  if (result.status !== 0) {
    throw noRepository(repository.root, `the run's commit ${commit} cannot be read (${causeOf(result)})`)
  }
  for (const record of result.stdout.toString('latin1').split('\0')) {
    const tab = record.indexOf('\t')
    const [mode, , id] = record.slice(0, tab).split(' ')
    if (mode && id) tree.set(record.slice(tab + 1), { mode, id })
  }
  return tree
}

export async function readBlobs(
  git: GitOptions,
  repository: Repository,
  ids: string[],
): Promise<Map<string, Buffer>> {
  const blobs = new Map<string, Buffer>()
  if (ids.length === 0) return blobs
  const options = { ...git, input: `${ids.join('\n')}\n` }
  const output = await runGit(['cat-file', '--batch'], options).catch((error: unknown) => {
    throw isActgateError(error) && error.code === 'too_large' ? patchTooLarge('patchContentBytes') : error
  })
  let position = 0
  for (const id of ids) {
    const start = output.indexOf('\n', position) + 1
    const [, type, size] = output.toString('latin1', position, start - 1).split(' ')
    if (type !== 'blob')
      throw noRepository(repository.root, `it lacks the object ${id}, as a partial clone may`)
    blobs.set(id, output.subarray(start, start + Number(size)))
    position = start + Number(size) + 1
  }
  return blobs
}
