import { randomUUID } from 'node:crypto'
import { chmod, copyFile, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { BranchOutcome } from '@/lib/domain/changes/branch-notice'
import { ActgateError } from '@/lib/domain/errors'
import { assertPermit, type Permit } from '@/lib/domain/gate/gate'
import { isAncestor, spareRefOf } from './branch-state'
import { isCheckedOut } from './checkouts'
import { openRepository, type Repository, readRef, runBranch } from './repository'
import { causeOf, tryGit } from './run'
import type { StagedCommit } from './stage'

// The only code that changes a repository. Each export demands a permit.

const STALE_LOCK_MILLISECONDS = 3000
const RETRY_MILLISECONDS = 100
const ATTEMPTS = 60
const REFLOG_IDENTITY = { GIT_COMMITTER_NAME: 'Actgate', GIT_COMMITTER_EMAIL: 'actgate@localhost' }

export type BranchResult = {
  branch: string
  outcome: BranchOutcome
  /** The ref that holds the commit: the branch, or `refs/actgate/runs/<run id>` when the branch was left alone. */
  ref: string
}

/** Copies a staged commit's objects into the repository, durably. It starts no process and moves no ref. */
export async function storeCommit(permit: Permit, staged: StagedCommit): Promise<void> {
  assertPermit(permit)
  const permitted = new Set(permit.paths.map((path) => path.normalize('NFC')))
  const uncovered = staged.paths.filter((path) => !permitted.has(path.normalize('NFC')))
  if (uncovered.length > 0) {
    throw new ActgateError('internal', `The permit does not cover ${uncovered.join(', ')}.`, {
      paths: uncovered,
    })
  }
  const from = join(staged.quarantineDirectory, 'objects')
  const to = join(staged.repository.commonDirectory, 'objects')
  try {
    // Up to 100 objects are loose, and more are one pack. Git finds a pack by its index, so that goes last.
    const names = await readdir(from, { recursive: true })
    const objects = names.filter((name) => /^[0-9a-f]{2}[\\/][0-9a-f]+$|\.pack$/.test(name))
    const indexes = names.filter((name) => name.endsWith('.idx'))
    const { mode } = await stat(to)
    for (const group of [objects, indexes]) {
      await Promise.all(group.map((name) => copyDurably(join(from, name), join(to, name), mode)))
    }
    await flushFolder(to)
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error)
    throw new ActgateError(
      'unavailable',
      `Could not write to the repository ${staged.repository.root}: ${cause}`,
    )
  }
}

/** Moves the run's branch forward to `commit`. It is safe to repeat, and to call in any order. */
export async function advanceBranch(
  permit: Permit,
  { repositoryPath, commit }: { repositoryPath: string; commit: string },
): Promise<BranchResult> {
  assertPermit(permit)
  if (!/^[0-9a-f]{40,64}$/.test(commit)) throw new ActgateError('internal', `"${commit}" is not a commit id.`)
  const repository = await openRepository(repositoryPath)
  const branch = runBranch(permit.runId)
  const branchRef = `refs/heads/${branch}`
  const outcome = await fastForward(repository, branchRef, commit)
  const spareRef = spareRefOf(permit.runId)
  if (outcome === 'moved') await dropSpareRef(repository, spareRef, commit)
  if (outcome === 'moved' || outcome === 'current') return { branch, outcome, ref: branchRef }

  // Without a ref, git would in time collect a commit that the tape names.
  const spare = await fastForward(repository, spareRef, commit)
  if (spare === 'moved' || spare === 'current') return { branch, outcome, ref: spareRef }
  throw new ActgateError('unavailable', `Neither ${branchRef} nor ${spareRef} can move to ${commit}.`)
}

async function fastForward(repository: Repository, ref: string, commit: string): Promise<BranchOutcome> {
  for (let attempt = 1; ; attempt += 1) {
    const [head, checkedOut] = await Promise.all([readRef(repository, ref), isCheckedOut(repository, ref)])
    if (head === commit) return 'current'
    if (head !== null && !(await isAncestor(repository, head, commit))) {
      return (await isAncestor(repository, commit, head)) ? 'current' : 'diverged'
    }
    // Moving a checked-out branch would make the person's files look like a revert of the commit, which they might then
    // commit.
    if (checkedOut) return 'checked_out'

    // Naming the old value makes this fail, rather than go backwards, if another call got there first.
    const update = ['update-ref', '--no-deref', '-m', 'actgate: apply a patch', ref, commit, head ?? '']
    const options = { gitDirectory: repository.gitDirectory, env: REFLOG_IDENTITY }
    const result = await tryGit(['-c', 'core.fsync=reference', ...update], options)
    if (result.status === 0) return 'moved'
    if (result.stderr.includes('exists; cannot create')) return 'name_taken'
    const isContended = /File exists|but expected|already exists|cannot lock references/.test(result.stderr)
    if (!isContended || attempt === ATTEMPTS) {
      throw new ActgateError('unavailable', `Could not move ${ref} in ${repository.root}: ${causeOf(result)}`)
    }
    await outwaitLock(join(repository.commonDirectory, `${ref}.lock`))
  }
}

async function dropSpareRef(repository: Repository, ref: string, commit: string): Promise<void> {
  const spare = await readRef(repository, ref)
  if (spare === null || !(await isAncestor(repository, spare, commit))) return
  await tryGit(['update-ref', '--no-deref', '-d', ref, spare], { gitDirectory: repository.gitDirectory })
}

// Git holds a ref's lock for milliseconds. One that stays the same for seconds was left by a killed process.
async function outwaitLock(path: string): Promise<void> {
  const lockedAt = async (): Promise<number | undefined> => (await stat(path).catch(() => undefined))?.mtimeMs
  const seen = await lockedAt()
  if (seen === undefined) return
  const staleAt = Math.min(seen, Date.now()) + STALE_LOCK_MILLISECONDS
  while (Date.now() < staleAt) {
    await sleep(RETRY_MILLISECONDS)
    if ((await lockedAt()) !== seen) return
  }
  await rm(path, { force: true })
}

async function copyDurably(source: string, target: string, folderMode: number): Promise<void> {
  const folder = dirname(target)
  // A repository that a group shares must stay writable by that group.
  if (await mkdir(folder, { recursive: true })) await chmod(folder, folderMode)
  // Git's own clean-up knows this prefix, should a crash leave the file behind.
  const temporary = join(folder, `tmp_obj_${randomUUID()}`)
  try {
    await copyFile(source, temporary)
    await chmod(temporary, 0o600)
    await flush(temporary, 'r+')
    await chmod(temporary, folderMode & 0o444)
    await rename(temporary, target)
  } catch (error) {
    await rm(temporary, { force: true })
    throw error
  }
  await flushFolder(folder)
}

async function flushFolder(path: string): Promise<void> {
  if (process.platform !== 'win32') await flush(path, 'r')
}

async function flush(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags)
  try {
    await handle.sync()
  } finally {
    await handle.close()
  }
}
