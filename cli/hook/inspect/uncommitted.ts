import { dirname, join, relative } from 'node:path'
import { LIMITS } from '@/lib/domain/limits'
import { matchesWildcards } from '@/lib/domain/shell/wildcards'
import type { GitFact, UncommittedFile, UncommittedQuestion } from '@/lib/domain/tool-calls/git-facts'
import { findCheckout } from '../../connection/checkout'
import { git, gitLines } from '../../work-tree/git/run'
import type { Inspected } from './facts'
import { askWhatIsIgnored, isIgnoredBuildOutput, listWorkTrees, valuableFiles } from './ignored'
import { gatePath } from './paths'
import { entryAt } from './resolve'

const NO_BLOB = /^0+$/
const LARGEST_HASHED_BYTES = 8 * 1024 * 1024

/** The uncommitted files that a command would throw away, if it ran in this folder now. */
export async function inspectUncommitted(
  folder: string,
  question: UncommittedQuestion,
  inspected: Inspected,
): Promise<GitFact> {
  const { work_tree: ending, may_be_new: mayBeNew } = question
  if (ending !== undefined) {
    const named = (await listWorkTrees(inspected.root)).find((path) => path.endsWith(`/${ending}`)) ?? folder
    return entryAt(named) ? inspectFolder(named, question, inspected) : { files: [] }
  }
  if (entryAt(folder)) return inspectFolder(folder, question, inspected)
  // The call may make the folder itself. Git then works on the repository around it, if there is one.
  let above = folder
  while (!entryAt(above)) above = dirname(above)
  if (mayBeNew || !findCheckout(above)) return { files: [] }
  const pathspecs = question.pathspecs.map((path) =>
    /^[:/]/.test(path) ? path : join(relative(above, folder), path),
  )
  return inspectFolder(above, { ...question, pathspecs }, inspected)
}

async function inspectFolder(
  folder: string,
  question: UncommittedQuestion,
  inspected: Inspected,
): Promise<GitFact> {
  const root = findCheckout(folder)?.root
  if (root === undefined) return {}
  const { kinds, names } = question
  const found = await Promise.all([
    kinds.includes('unstaged') || kinds.includes('staged') ? changedFiles(folder, question) : [],
    kinds.includes('untracked') ? untrackedFiles(folder, question) : [],
    kinds.includes('ignored') ? ignoredFiles(folder, root, question, inspected) : [],
    kinds.includes('stashed') ? stashedFiles(folder, question.stash) : [],
  ])
  const hasName = ({ path }: UncommittedFile): boolean =>
    !names ||
    path
      .toLowerCase()
      .split('/')
      .some((name) => names.some((pattern) => matchesWildcards(pattern.toLowerCase(), name)))
  const files = found.flat().filter(hasName)
  if (files.length > LIMITS.reportFiles) return {}
  const hashed = await withBlobs(root, files)
  return {
    files: hashed.map((file) => ({ ...file, path: gatePath(join(root, file.path), inspected, root) })),
  }
}

async function records(folder: string, args: string[], pathspecs: readonly string[]): Promise<string[]> {
  return (await git(folder, [...args, '--', ...pathspecs])).split('\0').filter(Boolean)
}

/** A deleted file holds nothing to lose, and a conflict holds only what git put there. */
async function changedFiles(
  folder: string,
  { kinds, pathspecs }: UncommittedQuestion,
): Promise<UncommittedFile[]> {
  const flags = ['--porcelain=v2', '-z', '--no-renames', '--untracked-files=no', '--ignore-submodules=all']
  return (await records(folder, ['status', ...flags], pathspecs)).flatMap((record) => {
    const [type, [staged = '.', unstaged = '.'] = '', , , , , committed = '', , ...path] = record.split(' ')
    const isLost =
      (kinds.includes('staged') && !'.D'.includes(staged)) ||
      (kinds.includes('unstaged') && !'.D'.includes(unstaged))
    if (type !== '1' || !isLost) return []
    return { path: path.join(' '), committed_blob: NO_BLOB.test(committed) ? undefined : committed }
  })
}

function listOthers(
  folder: string,
  { pathspecs, spared = [] }: UncommittedQuestion,
  flags: string[],
): Promise<string[]> {
  const excluded = flags.includes('--ignored') ? [] : spared.map((pattern) => `--exclude=${pattern}`)
  const args = ['ls-files', '-z', '--full-name', '--others', '--exclude-standard', ...excluded, ...flags]
  return records(folder, args, pathspecs.length > 0 ? pathspecs : [':/'])
}

async function untrackedFiles(folder: string, question: UncommittedQuestion): Promise<UncommittedFile[]> {
  const paths = await listOthers(folder, question, question.spares_folders ? ['--directory'] : [])
  return paths.filter((path) => !(question.spares_folders && path.endsWith('/'))).map((path) => ({ path }))
}

async function ignoredFiles(
  folder: string,
  root: string,
  question: UncommittedQuestion,
  { isMadeByRun }: Inspected,
): Promise<UncommittedFile[]> {
  const isSpared = (path: string): boolean =>
    (question.spares_folders === true && path.endsWith('/')) ||
    (question.spared ?? []).some((pattern) =>
      [path, path.split('/').at(-1) ?? ''].some((name) => matchesWildcards(pattern, name)),
    )
  const listed = await listOthers(folder, question, ['--ignored', '--directory'])
  const paths = listed.filter((path) => !isSpared(path)).map((path) => path.replace(/\/$/, ''))
  const ignoring = await askWhatIsIgnored(root, paths)
  const kept = paths.filter((path) => !isIgnoredBuildOutput(path, ignoring))
  return [...new Set(kept.flatMap((path) => [...valuableFiles(root, path, isMadeByRun)]))].map((path) => ({
    path,
  }))
}

/** Dropping a stash loses nothing where the work tree holds the same content, as it does after `git stash apply`. */
async function stashedFiles(folder: string, stash: string | undefined): Promise<UncommittedFile[]> {
  const all = await gitLines(folder, ['stash', 'list', '--format=%gd'])
  const named = all.filter((name) => name === stash || name === `stash@{${stash}}`)
  const files: UncommittedFile[] = []
  for (const name of named.length > 0 ? named : all) {
    const listing = ['-z', '--name-only', '--no-renames', '--no-relative']
    const tracked = await records(folder, ['diff', ...listing, `${name}^`, name], [])
    const differing = new Set(await records(folder, ['diff', ...listing, name], []))
    const untracked = await gitLines(folder, ['ls-tree', '-r', '--name-only', '--full-tree', `${name}^3`])
    files.push(...[...tracked.filter((path) => differing.has(path)), ...untracked].map((path) => ({ path })))
  }
  return files
}

/** The server tells by a file's content whether another run wrote it. */
async function withBlobs(root: string, files: readonly UncommittedFile[]): Promise<UncommittedFile[]> {
  const readable = files.filter(({ path }) => {
    const entry = entryAt(join(root, path))
    return entry?.isFile() && entry.size <= LARGEST_HASHED_BYTES && !/^"|[\r\n]/.test(path)
  })
  const input = readable.map(({ path }) => `${path}\n`).join('')
  const ids =
    readable.length === 0 ? [] : (await git(root, ['hash-object', '--stdin-paths'], { input })).split('\n')
  const blobs = new Map(readable.map(({ path }, index) => [path, ids[index]]))
  return files.map((file) => ({ ...file, blob: blobs.get(file.path) }))
}
