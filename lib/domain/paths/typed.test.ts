import { expect, test } from 'vitest'
import { readTypedPaths } from './typed'

test.each([
  ['lib/a.ts, lib/b.ts', ['lib/a.ts', 'lib/b.ts']],
  ['lib/a.ts，lib/b.ts、lib/a.ts', ['lib/a.ts', 'lib/b.ts']],
  ['lib/a.ts lib/b.ts and docs/', ['lib/a.ts', 'lib/b.ts', 'docs/']],
  ['pkg/{a,b}.ts, pkg/{c, d}.ts', ['pkg/a.ts', 'pkg/b.ts', 'pkg/c.ts', 'pkg/d.ts']],
  ['- `lib/a.ts:12`', ['lib/a.ts']],
  ['"./lib\\a.ts"\r\n', ['lib/a.ts']],
  ['docs', ['docs/']],
  ['src/auth; .github', ['src/auth/', '.github/']],
  ['Makefile, LICENSE, .env, bin/deploy', ['Makefile', 'LICENSE', '.env', 'bin/deploy']],
  ['docs/Release Notes.md', ['docs/Release Notes.md']],
  ['app/(shop)/[id]/page.tsx', ['app/(shop)/[id]/page.tsx']],
  ['src/**/*.css, **', ['src/**/*.css', '**']],
])('%j adds %j', (typed, entries) => {
  expect(readTypedPaths(typed)).toEqual({ entries })
})

test.each([
  ['lib/a.ts, ../b.ts', '../b.ts'],
  ['/etc/hosts', '/etc/hosts'],
  ['{a,b}/{c,d}.ts', '{a,b}/{c,d}.ts'],
  [',', ','],
])('%j adds nothing, and names %j', (typed, unreadable) => {
  expect(readTypedPaths(typed)).toEqual({ unreadable })
})
