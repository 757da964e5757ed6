import { afterAll, describe, expect, it } from 'vitest'
import { createRepository } from '@/tests/support/git'
import { removeScratchFolders, scratchFolder } from '@/tests/support/scratch'
import { inspectPaths } from './facts'
import { expandGlob } from './glob'

afterAll(removeScratchFolders)

const outside = scratchFolder()
const repository = createRepository({
  '.gitignore': 'dist/\n*.log\n',
  '.hidden.ts': '',
  'src/a.ts': '',
  'src/deep/b.ts': '',
  'app/(shop)/[id]/page.tsx': '',
  'app/(shop)/x (1).tsx': '',
  alias: { link: 'src/a.ts' },
  dangling: { link: 'src/new.ts' },
  deep: { link: 'src/deep' },
  away: { link: outside },
  loop: { link: 'loop' },
})
const root = repository.path
const inspect = async (path: string) =>
  (
    await inspectPaths([{ path, glob: false }], {
      root,
      repository: `${root}/.git`,
      isMadeByRun: () => false,
    })
  ).facts[0]

describe('what a path really is', () => {
  it.each([
    ['src/new/c.ts', { resolved: 'src/new/c.ts', ignored: false, folder: false }],
    [`${root}/src`, { resolved: 'src', folder: true }],
    ['alias', { resolved: 'src/a.ts', link: 'alias' }],
    ['dangling', { resolved: 'src/new.ts', link: 'dangling' }],
    ['deep/../a.ts', { resolved: 'src/a.ts' }],
    ['away/x', { resolved: `${outside}/x` }],
    ['dist', { ignored: false, ignored_as_folder: true }],
    ['dist/out.js', { ignored: true }],
    [':(top)a.log', { ignored: true }],
  ])('%s', async (path, fact) => {
    expect(await inspect(path)).toMatchObject(fact)
  })

  it('counts from a linked worktree’s own root', async () => {
    repository.git('worktree', 'add', '--quiet', `${root}/trees/one`)
    expect(await inspect('trees/one/src/a.ts')).toMatchObject({ resolved: 'src/a.ts' })
  })

  it('takes a folder that ignores all of itself for ignored, unless it holds a tracked file', async () => {
    repository.write({
      '.pytest_cache/.gitignore': '# Made by pytest.\r\n*\r\n',
      'partly/.gitignore': '*\n!kept\n',
      'src/deep/.gitignore': '*\n',
    })
    expect(await inspect('.pytest_cache')).toMatchObject({ ignored: true })
    expect(await inspect('partly')).toMatchObject({ ignored: false })
    expect(await inspect('src/deep')).toMatchObject({ ignored: false })
  })

  it('does not take a tracked file for an ignored one', async () => {
    repository.write({ 'kept.log': '' })
    repository.git('add', '--force', 'kept.log')
    expect(await inspect('kept.log')).toMatchObject({ ignored: false })
  })

  it('fails on a loop of links', async () => {
    await expect(inspect('loop')).rejects.toThrow('loop of symbolic links')
  })
})

describe('globs', () => {
  it.each([
    ['*.ts', []],
    ['.h*', ['.hidden.ts']],
    ['s?c/[!b].ts', ['src/a.ts']],
    ['src/**/*.ts', ['src/a.ts', 'src/deep/b.ts']],
    ['app/(shop)/\\[id\\]/*', ['app/(shop)/[id]/page.tsx']],
    ['app/*/*(1).tsx', ['app/(shop)/x (1).tsx']],
    ['s*/missing', []],
    [`${root}/src/a*`, [`${root}/src/a.ts`]],
  ])('%s', (pattern, paths) => {
    expect(expandGlob(root, pattern)).toEqual(paths)
  })
})
