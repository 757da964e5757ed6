import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { PathPattern } from '@/lib/domain/shell/types'
import type { FileFact } from '@/lib/domain/tool-calls/targets'
import { checkoutOf, findCheckout } from '../../connection/checkout'
import { fromRoot } from '../place'
import { expandGlob } from './glob'
import { entryAt, resolveLinks } from './resolve'

interface Finding {
  fact: FileFact
  /** The work tree to ask whether it is ignored, and the spellings to ask about. */
  question?: { root: string; spellings: string[] }
}

export function withRealPaths(folders: readonly string[]): string[] {
  return [...new Set(folders.flatMap((folder) => [folder, resolveLinks('/', folder)]))]
}

/** What only the client's machine knows about the paths of a write: symlinks, git-ignore and globs. */
export async function inspectPaths(
  patterns: readonly PathPattern[],
  root: string,
  repository: string | null,
): Promise<(FileFact & { matches?: FileFact[] })[]> {
  const findings: Finding[] = []
  const look = (path: string): FileFact => {
    const finding = lookAt(path, root, repository)
    findings.push(finding)
    return finding.fact
  }
  const facts = patterns.map(({ path, glob }) =>
    glob ? { path, matches: expandGlob(root, path).map(look) } : look(path),
  )
  await markIgnored(findings)
  return facts
}

function lookAt(path: string, root: string, repository: string | null): Finding {
  const rootOf = (real: string): string =>
    (repository === null ? null : checkoutOf(repository, real)?.root) ?? root
  const real = resolveLinks(root, path)
  const own = join(resolveLinks(root, dirname(path)), basename(path))
  const isLink = !path.endsWith('/') && entryAt(own)?.isSymbolicLink() === true
  const entry = entryAt(real)
  const resolved = fromRoot(rootOf(real), real)
  const link = isLink ? fromRoot(rootOf(dirname(own)), own) : undefined
  const fact = { path, resolved, link, folder: entry?.isDirectory() ?? false }

  // Git refuses a question about a path in a submodule. A link and its target are not ignored together.
  const checkout = findCheckout(real)
  if (isLink || !checkout || checkout.repository !== repository || resolved === '.') return { fact }
  // Git cannot see that a folder which is yet to be made matches a pattern such as `dist/`.
  const spellings = entry ? [`./${resolved}`] : [`./${resolved}`, `./${resolved}/`]
  return { fact, question: { root: checkout.root, spellings } }
}

async function markIgnored(findings: readonly Finding[]): Promise<void> {
  for (const root of new Set(findings.flatMap(({ question }) => question?.root ?? []))) {
    const asked = findings.filter(({ question }) => question?.root === root)
    const ignored = await checkIgnore(
      root,
      asked.flatMap(({ question }) => question?.spellings ?? []),
    )
    for (const { fact, question } of asked) {
      fact.ignored = question?.spellings.some((spelling) => ignored.has(spelling))
      if (fact.folder && !fact.ignored) fact.ignored = await ignoresItself(join(root, fact.resolved ?? ''))
    }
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
  return new Promise((resolve) => {
    const words = ['-c', 'core.fsmonitor=false', 'ls-files']
    execFile('git', words, { cwd: folder, windowsHide: true }, (error, tracked) =>
      resolve(!error && tracked === ''),
    )
  })
}

/** If git fails, a path does not count as ignored, and so needs to be in the scope. */
function checkIgnore(root: string, paths: readonly string[]): Promise<Set<string>> {
  return new Promise((resolve) => {
    const words = ['-c', 'core.fsmonitor=false', 'check-ignore', '-z', '--stdin']
    const child = execFile(
      'git',
      words,
      { cwd: root, maxBuffer: 1 << 26, windowsHide: true },
      (_error, output) => resolve(new Set(output.split('\0'))),
    )
    child.stdin?.on('error', () => {})
    child.stdin?.end(paths.map((path) => `${path}\0`).join(''))
  })
}
