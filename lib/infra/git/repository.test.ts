import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { createRepository } from '@/tests/support/git'
import { removeScratchFolders, scratchFolder } from '@/tests/support/scratch'
import { branchHead, findRepository, resolveBase } from './repository'

afterAll(removeScratchFolders)

const repository = createRepository({ 'src/a.txt': 'one\n' })

test('a repository is found by its root, its git folder or a link', async () => {
  const bare = repository.copy('clone', '--bare', '.')
  bare.write({ link: { link: repository.path } })
  expect(await findRepository(bare.path)).toBe(bare.path)
  for (const path of [`${repository.path}/`, join(repository.path, '.git'), join(bare.path, 'link')]) {
    expect(await findRepository(path)).toBe(repository.path)
  }
})

test.each([
  ['does not exist', join(repository.path, 'missing')],
  ['is a file', join(repository.path, 'src/a.txt')],
  [`inside the repository ${repository.path}`, join(repository.path, 'src')],
  ['not a bare repository', scratchFolder()],
])('a path that is no repository is named with the cause (%#)', async (cause, path) => {
  const error = await findRepository(path).catch((failure) => failure)
  expect(error.code).toBe('no_repository')
  expect(error.message).toContain(path)
  expect(error.message).toContain(cause)
})

test('a base is any name of a commit, and null before the first commit', async () => {
  repository.git('tag', '--annotate', '--message', 'Release', 'v1')
  const head = repository.head()
  for (const ref of [undefined, 'main', 'v1', head.slice(0, 10), 'HEAD~0']) {
    expect(await resolveBase(repository.path, ref)).toBe(head)
  }
  expect(await resolveBase(createRepository(null).path)).toBeNull()
})

test.each(['nowhere', '--all', '--output=x', '', 'HEAD\nHEAD', 'HEAD^{tree}', '^main', 'main..main'])(
  'the base %j is refused by name',
  async (ref) => {
    await expect(resolveBase(repository.path, ref)).rejects.toMatchObject({
      code: 'invalid_request',
      details: { field: 'base' },
    })
  },
)

test('a branch is not confused with a tag or with a folder of branches', async () => {
  repository.git('tag', 'topic')
  repository.git('branch', 'topic/one')
  expect(await branchHead(repository.path, 'topic')).toBeNull()
  expect(await branchHead(repository.path, 'topic/one')).toBe(repository.head())
})
