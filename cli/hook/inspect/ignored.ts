import { readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { buildOutputRoots, hasEverydayName } from '@/lib/domain/paths/disposable'
import { isSecretFile } from '@/lib/domain/secrets/files'
import { gitLines, nulSeparated, tryGit } from '../../work-tree/git/run'
import type { IsMadeByRun } from '../../work-tree/made'
import { entryAt } from './resolve'

/** A made-up file name, used to ask git whether it would ignore everything in a folder that does not exist yet. */
const ANY_ENTRY = 'actgate-probe'
const MOST_ENTRIES = 20_000

/** Whether git ignores a path, as a file or as whatever is there, and whether it would ignore a folder there. */
export interface Ignoring {
  isIgnored(path: string): boolean
  ignoresFolder(path: string): boolean
}

/**
 * Asks git about these paths of one work tree, and about the build folders above them. A path is never spelled with a
 * slash at its end: git lets a blank line of a CRLF `.gitignore` match every such path. If git fails, nothing counts
 * as ignored.
 */
export async function askWhatIsIgnored(root: string, paths: readonly string[]): Promise<Ignoring> {
  const roots = paths.flatMap(buildOutputRoots)
  const parents = roots.filter(hasEverydayName).map(posix.dirname)
  const asked = [...new Set([...paths, ...roots, ...parents])].filter((path) => path !== '.')
  const spellings = asked.flatMap((path) =>
    entryAt(join(root, path)) ? [path] : [path, `${path}/${ANY_ENTRY}`],
  )
  const input = nulSeparated(spellings.map((path) => `./${path}`))
  const answer = await tryGit(root, ['check-ignore', '-z', '--stdin'], { input }).catch(() => null)
  const ignored = new Set(
    answer?.stdout
      .toString()
      .split('\0')
      .map((path) => path.slice(2)),
  )
  for (const path of asked) {
    if (!ignored.has(path) && (await ignoresItself(join(root, path)))) ignored.add(path)
  }
  return {
    isIgnored: (path) => ignored.has(path),
    ignoresFolder: (path) => ignored.has(path) || ignored.has(`${path}/${ANY_ENTRY}`),
  }
}

/** Caches and virtual environments, such as `.pytest_cache` and `.venv`, bring a .gitignore of their own. */
async function ignoresItself(folder: string): Promise<boolean> {
  const file = join(folder, '.gitignore')
  if (!entryAt(file)?.isFile()) return false
  const rules = readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'))
  if (rules.join() !== '*') return false
  const tracked = await tryGit(folder, ['ls-files'])
  return tracked.status === 0 && tracked.stdout.length === 0
}

/** A tracked `bin/` folder holds source code, so the folder that has the well-known name must itself be ignored. */
export function isIgnoredBuildOutput(path: string, ignoring: Ignoring): boolean {
  const roots = buildOutputRoots(path).filter(
    (root) =>
      ignoring.ignoresFolder(root) && !(hasEverydayName(root) && ignoring.isIgnored(posix.dirname(root))),
  )
  return roots.length > 0 && (!isSecretFile(path) || /(^|\/)(node_modules|site-packages)\//.test(path))
}

/**
 * The files at or below an ignored path that someone would miss: all but build output and what the run made. A folder
 * that is too large to go through stands for its files.
 */
export function* valuableFiles(
  root: string,
  path: string,
  isMadeByRun: IsMadeByRun,
  mostEntries = MOST_ENTRIES,
): Generator<string> {
  const pending = [path]
  for (const [index, next] of pending.entries()) {
    const location = join(root, next)
    const entry = entryAt(location)
    const isBuildOutput = next !== path && !hasEverydayName(next) && buildOutputRoots(next).includes(next)
    if (!entry || isBuildOutput) continue
    if (index > mostEntries) return yield path
    if (entry.isDirectory()) for (const name of namesIn(location)) pending.push(`${next}/${name}`)
    else if (!isMadeByRun(location, entry)) yield next
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    return []
  }
}

/** The folders of all of the repository's work trees. */
export async function listWorkTrees(root: string): Promise<string[]> {
  const lines = await gitLines(root, ['worktree', 'list', '--porcelain'])
  return lines.flatMap((line) => /^worktree (.+)/.exec(line)?.[1] ?? [])
}
