import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import type { Permit } from '@/lib/domain/gate/gate'
import { createRepository, type ScratchRepository } from '@/tests/support/git'
import { permitFor } from '@/tests/support/permit'
import { removeScratchFolders, scratchFolder } from '@/tests/support/scratch'
import { newFilePatch, stage } from '@/tests/support/staging'
import { branchHead } from './repository'
import { advanceBranch, storeCommit } from './write'

afterAll(removeScratchFolders)

const BRANCH = 'actgate/run1'

async function store(
  repository: ScratchRepository,
  patch: string,
  parent: string | null = repository.head(),
) {
  const staged = await stage(repository, patch, { parent })
  await storeCommit(permitFor(staged.paths), staged)
  await staged.discard()
  return staged.commit
}

function advance(repository: ScratchRepository, commit: string) {
  return advanceBranch(permitFor([]), { repositoryPath: repository.path, commit })
}

async function twoCommits() {
  const repository = createRepository()
  const first = await store(repository, newFilePatch('first.txt'))
  const second = await store(repository, newFilePatch('second.txt'), first)
  return { repository, first, second }
}

test.each(['sha1', 'sha256'] as const)(
  'a permitted %s commit adds only objects and its branch',
  async (objectFormat) => {
    const repository = createRepository({ 'a.txt': 'one\n' }, { objectFormat })
    repository.write({ 'a.txt': 'staged\n' })
    repository.git('add', 'a.txt')
    repository.write({ 'a.txt': 'unsaved\n' })
    const before = repository.snapshot()

    const commit = await store(repository, repository.diff({ 'a.txt': 'two\n' }))
    expect(await advance(repository, commit)).toEqual({
      branch: BRANCH,
      outcome: 'moved',
      ref: `refs/heads/${BRANCH}`,
    })

    const after = repository.snapshot()
    expect(after).toMatchObject(before)
    expect(Object.keys(after).filter((name) => !before[name] && !/objects|actgate/.test(name))).toEqual([])
    expect(repository.show(BRANCH, 'a.txt')).toBe('two\n')
    expect(repository.git('log', '-1', '--format=%an <%ae> %at %P', BRANCH)).toBe(
      `Agent <agent@example.com> 1767323045 ${repository.head()}`,
    )
    expect(repository.git('fsck', '--strict', '--no-dangling')).toBe('')
  },
)

test('a large commit is stored as one pack', async () => {
  const repository = createRepository()
  const patch = Array.from({ length: 300 }, (_, index) => newFilePatch(`f/${index}.txt`)).join('')
  await advance(repository, await store(repository, patch))
  expect(readdirSync(join(repository.path, '.git/objects/pack'))).toHaveLength(2)
  expect(repository.show(BRANCH, 'f/299.txt')).toBe('f/299.txt\n')
  expect(repository.git('fsck', '--strict')).toBe('')
})

test('an empty repository, a shallow one, a bare one and a linked worktree each take a commit', async () => {
  const empty = createRepository(null)
  await advance(empty, await store(empty, newFilePatch('a.txt'), null))
  expect(empty.git('rev-list', '--count', BRANCH)).toBe('1')

  const source = createRepository()
  source.commit({ 'more.txt': 'more\n' })
  const others = [
    source.copy('clone', '--depth=1', `file://${source.path}`),
    source.copy('clone', '--bare', '.'),
    source.copy('worktree', 'add', '--detach'),
  ]
  for (const repository of others) {
    await advance(repository, await store(repository, newFilePatch('a.txt')))
    expect(repository.show(BRANCH, 'a.txt')).toBe('a.txt\n')
  }
})

test('nothing is written without a permit that covers every path', async () => {
  const repository = createRepository({ 'a.txt': 'one\n' })
  const staged = await stage(repository, repository.diff({ 'a.txt': null, 'b.txt': 'one\n' }))
  const before = repository.snapshot()
  const forged = { ...permitFor(staged.paths) } as Permit

  await expect(storeCommit(permitFor(['b.txt']), staged)).rejects.toThrow('does not cover a.txt')
  await expect(storeCommit(forged, staged)).rejects.toThrow('without a permit')
  const request = { repositoryPath: repository.path, commit: repository.head() }
  await expect(advanceBranch(forged, request)).rejects.toThrow('without a permit')
  await staged.discard()
  expect(repository.snapshot()).toEqual(before)
})

test('the branch ends at the newest commit however calls repeat or race', async () => {
  const { repository, first, second } = await twoCommits()
  await Promise.all([first, second, first, second, first].map((commit) => advance(repository, commit)))
  expect(await branchHead(repository.path, BRANCH)).toBe(second)
  expect(await advance(repository, first)).toMatchObject({ outcome: 'current' })
  expect(await branchHead(repository.path, BRANCH)).toBe(second)
})

test('a lock left by a killed process does not hold the branch', async () => {
  const { repository, first } = await twoCommits()
  const lock = join(repository.path, `.git/refs/heads/${BRANCH}.lock`)
  mkdirSync(join(lock, '..'), { recursive: true })
  writeFileSync(lock, '')
  utimesSync(lock, new Date(0), new Date(0))
  expect(await advance(repository, first)).toMatchObject({ outcome: 'moved' })
  expect(existsSync(lock)).toBe(false)
})

test('a checked-out branch waits, and catches up once it is free', async () => {
  const { repository, first, second } = await twoCommits()
  await advance(repository, first)
  const checkout = repository.copy('worktree', 'add', '--detach')
  checkout.git('switch', BRANCH)

  expect(await advance(repository, second)).toMatchObject({
    outcome: 'checked_out',
    ref: 'refs/actgate/runs/run1',
  })
  expect(checkout.head()).toBe(first)
  expect(checkout.git('status', '--porcelain')).toBe('')
  const { ref } = await advance(repository, second)
  expect(repository.head(ref)).toBe(second)

  checkout.git('switch', '--detach')
  expect(await advance(repository, second)).toMatchObject({ outcome: 'moved' })
  expect(repository.head(BRANCH)).toBe(second)
  expect(repository.git('for-each-ref', 'refs/actgate')).toBe('')
})

test('a branch in the middle of a rebase is left alone', async () => {
  const { repository, first, second } = await twoCommits()
  await advance(repository, first)
  repository.git('switch', BRANCH)
  expect(() => repository.git('rebase', '--exec', 'false', 'main')).toThrow()
  expect(await advance(repository, second)).toMatchObject({ outcome: 'checked_out' })
})

test("a person's commits on the branch are kept, and so are the run's", async () => {
  const { repository, first, second } = await twoCommits()
  await advance(repository, first)
  repository.git('switch', BRANCH)
  const theirs = repository.commit({ 'theirs.txt': 'mine\n' })
  repository.git('switch', 'main')

  expect(await advance(repository, first)).toMatchObject({ outcome: 'current' })
  const { outcome, ref } = await advance(repository, second)
  repository.git('gc', '--quiet', '--prune=now')
  expect(outcome).toBe('diverged')
  expect(repository.head(BRANCH)).toBe(theirs)
  expect(repository.show(ref, 'second.txt')).toBe('second.txt\n')
})

test('a branch named actgate does not lose the commit', async () => {
  const { repository, first } = await twoCommits()
  repository.git('branch', 'actgate')
  const { outcome, ref } = await advance(repository, first)
  expect(outcome).toBe('name_taken')
  expect(repository.head(ref)).toBe(first)
})

test("the user's configuration, variables, hooks and attributes run nothing and change nothing", async () => {
  const repository = createRepository({
    'a.txt': 'one\n',
    '.gitattributes': '* text filter=x diff=x -diff\n',
  })
  const patch = '--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+two \r\n'
  const plain = await stage(repository, patch)
  await plain.discard()

  const folder = scratchFolder()
  const program = join(repository.path, '.git/hooks/reference-transaction')
  repository.write({
    '.git/hooks/reference-transaction': { executable: `#!/bin/sh\ntouch ${folder}/ran\n` },
    '.git/info/attributes': '* binary\n',
  })
  const head = repository.head()
  const programs = ['core.fsmonitor', 'filter.x.clean', 'diff.external', 'diff.x.textconv', 'gpg.program']
  for (const key of programs) repository.git('config', key, program)
  for (const key of ['commit.gpgSign', 'core.autocrlf', 'diff.noprefix'])
    repository.git('config', key, 'true')
  const variables = {
    GIT_DIR: folder,
    GIT_OBJECT_DIRECTORY: folder,
    GIT_EXTERNAL_DIFF: program,
    GIT_NAMESPACE: 'x',
  }
  Object.assign(process.env, variables)
  try {
    const staged = await stage(repository, patch, { parent: head })
    await storeCommit(permitFor(staged.paths), staged)
    await staged.discard()
    await advance(repository, staged.commit)
    expect(staged.commit).toBe(plain.commit)
    expect(staged.files).toEqual(plain.files)
    expect(staged.files[0]?.patch).toContain('+two \r\n')
  } finally {
    for (const name of Object.keys(variables)) delete process.env[name]
  }
  expect(readdirSync(folder)).toEqual([])
  expect(repository.head(BRANCH)).toBe(plain.commit)
})
