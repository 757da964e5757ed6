import { access, realpath, stat } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { causeOf, runGit, tryGit } from './run'

export type Repository = {
  root: string
  gitDirectory: string
  /** Holds the objects and branches. In a linked worktree it is not `gitDirectory`. */
  commonDirectory: string
  objectFormat: 'sha1' | 'sha256'
}

export function runBranch(runId: string): string {
  return `actgate/${runId}`
}

/** The absolute root of the repository at `path`, bare or not. */
export async function findRepository(path: string): Promise<string> {
  return (await openRepository(path)).root
}

export async function openRepository(path: string): Promise<Repository> {
  const folder = await existingFolder(path)
  const root = basename(folder) === '.git' ? dirname(folder) : folder
  // Naming the git folder keeps git from settling for a repository further up.
  const gitDirectory = (await exists(join(root, '.git'))) ? join(root, '.git') : root
  const result = await tryGit(['rev-parse', '--show-object-format', '--git-common-dir'], { gitDirectory })
  if (result.status !== 0) {
    throw noRepository(path, gitDirectory === root ? await whyNotRepository(root) : causeOf(result))
  }
  const [format, ...common] = result.stdout.toString().slice(0, -1).split('\n')
  const objectFormat = format === 'sha256' ? 'sha256' : 'sha1'
  return { root, gitDirectory, commonDirectory: resolve(common.join('\n')), objectFormat }
}

/** The commit that `ref` names, by default `HEAD`. Null while `HEAD` has no commit. */
export async function resolveBase(repositoryPath: string, ref = 'HEAD'): Promise<string | null> {
  const repository = await openRepository(repositoryPath)
  const commit = await resolveCommit(repository, ref)
  if (commit !== null || ref === 'HEAD') return commit
  const message = localize(ERROR_TEXT, 'repository.unknownBase', {
    ref: ref.slice(0, 200),
    root: repository.root,
  })
  throw new ActgateError('invalid_request', message, { field: 'base' })
}

export async function branchHead(repositoryPath: string, branch: string): Promise<string | null> {
  return readRef(await openRepository(repositoryPath), `refs/heads/${branch}`)
}

/** Exactly this ref: `rev-parse` would also take a tag of that name. */
export async function readRef({ gitDirectory }: Repository, ref: string): Promise<string | null> {
  if (/\p{Cc}/u.test(ref)) return null
  const output = await runGit(['for-each-ref', '--format=%(objectname) %(refname)', ref], { gitDirectory })
  const entries = output.toString().split('\n')
  return entries.map((entry) => entry.split(' ')).find(([, name]) => name === ref)?.[0] ?? null
}

// The name goes in on standard input, where it cannot be an option.
async function resolveCommit({ gitDirectory }: Repository, ref: string): Promise<string | null> {
  if (ref === '' || /\p{Cc}/u.test(ref)) return null
  const result = await tryGit(['cat-file', '--batch-check'], { gitDirectory, input: `${ref}^{commit}\n` })
  return /^([0-9a-f]+) commit \d+\n$/.exec(result.stdout.toString())?.[1] ?? null
}

export function noRepository(path: string, cause: string): ActgateError {
  return new ActgateError('no_repository', localize(ERROR_TEXT, 'repository.unusable', { path, cause }), {
    path,
  })
}

async function existingFolder(path: string): Promise<string> {
  if (path.trim() === '') throw noRepository('""', 'the path is empty')
  const folder = await realpath(path).catch((error: NodeJS.ErrnoException) => {
    throw noRepository(
      path,
      error.code === 'ENOENT' ? 'it does not exist' : `it cannot be read (${error.code})`,
    )
  })
  if (!(await stat(folder)).isDirectory()) throw noRepository(path, 'it is a file, not a folder')
  return folder
}

async function whyNotRepository(folder: string): Promise<string> {
  for (let parent = dirname(folder); parent !== dirname(parent); parent = dirname(parent)) {
    if (await exists(join(parent, '.git')))
      return `it is a folder inside the repository ${parent}; name that instead`
  }
  return 'it has no readable .git and is not a bare repository'
}

function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  )
}
