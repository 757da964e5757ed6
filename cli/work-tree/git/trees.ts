import { type Content, contentOf, type Difference } from '../content'
import { git } from './run'

const MOST_PATHS_AS_ARGUMENTS = 50

/** The paths that differ between two commits, a rename being a deletion and an addition. Null is no commit yet. */
export async function differences(
  root: string,
  from: string | null,
  to: string | null,
): Promise<Map<string, Difference>> {
  const found = new Map<string, Difference>()
  if (from === to) return found
  const trees = [from ?? (await emptyTree(root)), to ?? (await emptyTree(root))]
  const flags = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none']
  const output = await git(root, ['diff-tree', ...flags, ...trees, '--'])
  for (const [, oldMode, newMode, oldBlob, newBlob, path = ''] of output.matchAll(
    /:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g,
  )) {
    found.set(path, { from: contentOf(oldMode, oldBlob), to: contentOf(newMode, newBlob) })
  }
  return found
}

/** What a commit holds at these paths. Paths that it lacks are left out. */
export async function contentsAt(
  root: string,
  commit: string | null,
  paths: readonly string[],
): Promise<Map<string, Content>> {
  if (commit === null || paths.length === 0) return new Map()
  const named = paths.length <= MOST_PATHS_AS_ARGUMENTS ? paths : []
  const output = await git(root, ['--literal-pathspecs', 'ls-tree', '-r', '-z', commit, '--', ...named])
  const entries = output.matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g)
  return new Map(Array.from(entries, ([, mode, blob, path = '']) => [path, contentOf(mode, blob)]))
}

export async function emptyTree(root: string): Promise<string> {
  return (await git(root, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })).trim()
}
