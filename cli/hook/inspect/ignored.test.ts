import { rmSync } from 'node:fs'
import fc from 'fast-check'
import { afterAll, expect, it } from 'vitest'
import { createRepository } from '@/tests/support/git'
import { removeScratchFolders } from '@/tests/support/scratch'
import { inspectPaths } from './facts'

afterAll(removeScratchFolders)

const FOLDERS = ['', 'build/', 'scripts/', 'scripts/build/', '.github/workflows/', 'a b/']
const NAMES = ['deploy.yml', 'a.log', 'keep.log', '.env', '[id].ts', '#x', 'dist']

const pattern = fc
  .tuple(
    fc.constantFrom('', '', '', '!', '/', '**/', '!/', ' '),
    fc.constantFrom(
      ...NAMES,
      'build',
      'scripts',
      'scripts/build',
      'scripts/*',
      '*',
      '*.log',
      '.*',
      'a b',
      '\\#x',
      '\\[id].ts',
    ),
    fc.constantFrom('', '', '/', '/**', '/*', ' ', '\\ '),
  )
  .map((parts) => parts.join(''))
const ignoreFile = fc
  .record({
    bom: fc.constantFrom('', '', '\uFEFF'),
    lines: fc.array(fc.oneof({ arbitrary: pattern, weight: 3 }, fc.constantFrom('', '  ', '\t', '# note')), {
      maxLength: 6,
    }),
    end: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ bom, lines, end }) => bom + lines.map((line) => line + end).join(''))

it('takes a new file for ignored exactly when git status leaves it out', async () => {
  const repository = createRepository({ 'README.md': '' })
  const root = repository.path
  const inspected = { root, repository: `${root}/.git`, isMadeByRun: () => false }
  const everywhere = FOLDERS.flatMap((folder) => NAMES.map((name) => folder + name))
  const seen = new Set<boolean>()

  await fc.assert(
    fc.asyncProperty(ignoreFile, fc.option(ignoreFile), fc.boolean(), async (top, nested, isBuildAFile) => {
      const paths = isBuildAFile
        ? [...everywhere.filter((path) => !path.includes('build/')), 'build', 'scripts/build']
        : everywhere
      for (const path of paths) rmSync(`${root}/${path.split('/')[0]}`, { recursive: true, force: true })
      repository.write({ '.gitignore': top, 'scripts/.gitignore': nested })
      const { facts } = await inspectPaths(
        paths.map((path) => ({ path, glob: false })),
        inspected,
      )

      repository.write(Object.fromEntries(paths.map((path) => [path, 'x'])))
      const shown = repository
        .bytes(['status', '--porcelain', '-z', '--untracked-files=all'])
        .toString()
        .split('\0')
      const hidden = paths.filter((path) => !shown.includes(`?? ${path}`))
      expect(facts.filter((fact) => fact.ignored).map((fact) => fact.path)).toEqual(hidden)
      seen.add(hidden.length > 0)
    }),
    {
      seed: 4870,
      numRuns: 120,
      examples: [
        ['node_modules/\r\n\r\n*.log\r\n', null, false],
        ['a.log\n   \n', null, false],
        ['build/\n', null, true],
      ],
    },
  )
  expect(seen.size).toBe(2)
})
