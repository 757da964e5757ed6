import fc from 'fast-check'
import { expect, it } from 'vitest'
import { scopeCaution } from './caution'
import { companionsOf } from './companions'
import { normalizePath, normalizeScope } from './normalize'
import { compileHoldsProtected, compileProtection } from './protected'
import { compileFolderScope, compileScope, unusedEntries } from './scope'

it.each([
  ['./a//b/../e\u0301', '', true, 'a/é'],
  ['../b', 'a', true, 'b'],
  ['..', 'a', true, '.'],
  ['../../b', 'a', false, '../b'],
  ['/tmp/../../x', 'a', false, '/x'],
  ['~/x', 'a', false, '~/x'],
])('resolves %s from "%s"', (typed, cwd, inside, path) => {
  expect(normalizePath(typed, cwd)).toEqual({ inside, path })
})

it('tidies typed paths and names one that it cannot take', () => {
  expect(normalizeScope([' ./b.ts ', 'src\\x\\', 'b.ts'])).toEqual(['b.ts', 'src/x/'])
  for (const entry of ['', '/etc/x', 'C:\\x', 'a/../../b', 'a\nb']) {
    expect(() => normalizeScope([entry])).toThrow(JSON.stringify(entry))
  }
})

it('matches as a regular expression of the same rules does', () => {
  const join = (...names: string[]) =>
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 4 }).map((list) => list.join('/'))
  const reference = (entry: string) => {
    const source = entry.split('/').map((name, index, all) => {
      const isLast = index === all.length - 1
      if (name === '**') return isLast ? '.+' : '(?:[^/]+/)*'
      return name.replace(/[.[\]?]/g, '\\$&').replaceAll('*', '[^/]*') + (isLast ? '' : '/')
    })
    return new RegExp(`^${source.join('')}$`)
  }
  const entries = fc.array(join('a', '*', '**', 'a*', '*a', '[a]', '?', '.a'), { maxLength: 3 })
  fc.assert(
    fc.property(entries, join('a', 'aa', 'b', '.a', '[a]', '?'), (scope, path) => {
      expect(compileScope(scope)(path)).toBe(scope.some((entry) => reference(entry).test(path)))
    }),
    { seed: 1, numRuns: 3000 },
  )
})

it('does not backtrack on many wildcards', () => {
  expect(compileScope([`${'*a'.repeat(60)}b`])('a'.repeat(250))).toBe(false)
})

it('refuses a scope whose wildcards would take minutes to match', () => {
  const entries = Array.from({ length: 2000 }, (_, n) => `*${[...n.toString(2)].join('*')}*x`)
  expect(() => compileScope(entries)('01'.repeat(2000))).toThrow('too many wildcards')
})

it('finds the entries that cover no path, also among those that overlap', () => {
  const scope = ['src/', 'src/**', '**/*.ts', 'src/a.ts', 'src/b.ts', '*.md', 'docs/']
  expect(unusedEntries(scope, ['src/a.ts', 'docs'])).toEqual(['src/b.ts', '*.md', 'docs/'])
})

it('tells a covered folder from one on the way to the scope', () => {
  const { coversTree, leadsToScope } = compileFolderScope(['docs/', 'src/**/*.ts', 'a/b/c.md'])
  const folders = ['.', 'docs', 'docs/x', 'docs2', 'src/x', 'a/b', 'a/c']
  expect(folders.filter(coversTree)).toEqual(['docs', 'docs/x'])
  expect(folders.filter((folder) => !leadsToScope(folder))).toEqual(['docs2', 'a/c'])
})

it('protects configuration in every spelling, and nothing ordinary', () => {
  const isProtected = compileProtection(['Secrets/'])
  const guarded =
    '.GIT/config .git./x git~1/x .g\u200Cit/x a/.git .git::$INDEX_ALLOCATION/x .claude web/.mcp.json .claude/SETTIN~1.JSO .claude/worktrees/w/.claude/settings.json .github/hooks/a.json secrets/a'
  const ordinary =
    '.gitignore .github/workflows/ci.yml CLAUDE.md .claude/commands/x.md .claude/worktrees/w/a.ts'
  expect(guarded.split(' ').filter((path) => !isProtected(path))).toEqual([])
  expect(ordinary.split(' ').filter(isProtected)).toEqual([])
  const folders = ['.', '.github', 'infra', 'src', '.claude/commands']
  expect(folders.filter(compileHoldsProtected(['infra/prod/']))).toEqual(['.', '.github', 'infra'])
})

it('adds lock files beside a manifest and at the root, unless they are in scope', () => {
  expect(
    companionsOf(['a/Cargo.toml', 'a/Cargo.lock', 'x.proto'], [{ manifest: '*.proto', companion: 'gen/' }]),
  ).toEqual([
    { path: 'Cargo.lock', manifest: 'a/Cargo.toml' },
    { path: 'gen/', manifest: 'x.proto' },
  ])
})

it('marks broad and sensitive entries', () => {
  const entries = ['**', 'src/', 'src/auth/', '.env', '.env.example', '.github/workflows/ci.yml']
  expect(entries.map(scopeCaution)).toEqual(['broad', 'broad', null, 'sensitive', null, 'sensitive'])
})
