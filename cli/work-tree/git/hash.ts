import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { type Content, contentOf } from '../content'
import type { Checkout } from '../state/checkout'
import { git, nulSeparated, tryGit } from './run'

/** An empty index outside the repository, as the variable that makes git use it. */
function scratchIndex({ folder }: Checkout): Record<string, string> {
  const path = join(folder, 'scratch-index')
  rmSync(path, { force: true })
  rmSync(`${path}.lock`, { force: true })
  return { GIT_INDEX_FILE: path }
}

async function addToIndex(
  root: string,
  env: Record<string, string>,
  entries: readonly (readonly [path: string, content: Content])[],
): Promise<void> {
  const lines = entries.flatMap(([path, content]) => (content === null ? [] : [`${content}\t${path}`]))
  if (lines.length > 0) {
    await git(root, ['update-index', '-z', '--index-info'], { env, input: nulSeparated(lines) })
  }
}

/**
 * What `git add` would store for these files, without storing it. `hash-object` would not do: line endings
 * and modes also depend on what the index already holds.
 */
export async function hashFiles(
  checkout: Checkout,
  entries: readonly (readonly [path: string, inIndex: Content])[],
): Promise<Map<string, Content>> {
  if (entries.length === 0) return new Map()
  const { root } = checkout
  const env = scratchIndex(checkout)
  await addToIndex(root, env, entries)
  const input = nulSeparated(entries.map(([path]) => path))
  const flags = ['--add', '--remove', '--replace', '--info-only', '-z', '--stdin']
  await git(root, ['update-index', ...flags], { env, input })
  const listed = (await git(root, ['ls-files', '--stage', '-z'], { env })).matchAll(
    /(\d+) (\w+) \d\t([^\0]*)\0/g,
  )
  return new Map(Array.from(listed, ([, mode, blob, path = '']) => [path, contentOf(mode, blob)]))
}

/** The blob of each regular file after git's filters, as far as git can tell without an index. */
export async function hashWithoutIndex(root: string, paths: readonly string[]): Promise<Map<string, string>> {
  const plain = paths.filter((path) => !/^"|[\r\n]/.test(path))
  if (plain.length === 0) return new Map()
  const { stdout } = await tryGit(root, ['hash-object', '--stdin-paths'], { input: `${plain.join('\n')}\n` })
  const blobs = stdout.toString().split('\n')
  return new Map(plain.map((path, index) => [path, blobs[index] ?? '']))
}
