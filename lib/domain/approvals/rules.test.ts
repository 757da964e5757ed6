import fc from 'fast-check'
import { expect, test } from 'vitest'
import { shareAPath } from '../paths/intersect'
import { compileScope } from '../paths/scope'
import { readCodeowners, rulesFromCodeowners } from './codeowners'
import { entriesReaching } from './rules'

test.each([
  ['db/migrations/', 'db/migrations/1.sql', true],
  ['db/migrations', 'db/migrations/1.sql', true],
  ['db/migrations/', 'db/', true],
  ['db/migrations/', '**/*.sql', true],
  ['db/migrations/', 'DB/Migrations/1.sql', true],
  ['db/migrations/', 'db/*.ts', false],
  ['db/migrations/', 'db/migrations.md', false],
  ['src/auth*', 'src/auth/a.ts', true],
  ['*.sql', 'src/', true],
  ['*.sql', 'src/*.ts', false],
  ['Dockerfile', 'services/api/Dockerfile', true],
  ['/Dockerfile', 'services/', false],
  ['**', 'README.md', true],
])('a rule for %s applies to a grant of %s: %s', (path, entry, applies) => {
  expect(entriesReaching({ paths: [path] }, { files: [entry], except: [] })).toEqual(applies ? [entry] : [])
})

test.each([
  ['db/migrations/', ['db/migrations'], false],
  ['**/migrations/', ['**/migrations/'], false],
  ['**/migrations/', ['migrations/', '*/*/migrations/'], true],
  ['db/migrations/', ['db/migrations/*', 'db/migrations/*/*'], true],
])('a rule for %s applies to db/ without %j: %s', (path, except, applies) => {
  expect(entriesReaching({ paths: [path] }, { files: ['db/'], except })).toEqual(applies ? ['db/'] : [])
})

test('two entries that both cover a path are always seen to share one', () => {
  const joined = (names: string[]) =>
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 3 }).map((all) => all.join('/'))
  const entry = fc
    .tuple(joined(['a', 'ab', '*', 'a*', '*b', '**']), fc.constantFrom('', '/'))
    .map((parts) => parts.join(''))
  const property = fc.property(entry, entry, joined(['a', 'ab', 'b']), (one, other, path) => {
    fc.pre(compileScope([one])(path) && compileScope([other])(path))
    expect(shareAPath(one, other)).toBe(true)
  })
  fc.assert(property, { seed: 20_270_104, numRuns: 500 })
})

const CODEOWNERS = `# Who looks after what
/db/migrations/ @acme/data Dana@Example.com
*.tf @lee # infrastructure
docs/ @lee
/generated/
[Payments][2] @acme/data
src/pay\\ now/
`

test.each([
  ['as written', CODEOWNERS],
  [
    'with a byte order mark, CRLF and tabs',
    `\ufeff${CODEOWNERS.replaceAll('\n', '\r\n').replaceAll(' @', '\t@')}`,
  ],
])('a CODEOWNERS file %s becomes rules', (_name, text) => {
  const { entries, skippedLines } = readCodeowners(text)
  const people = { '@lee': ['lee@example.com'], '@acme/data': ['kim@example.com', 'sam@example.com'] }
  expect(skippedLines).toEqual([5])
  expect(rulesFromCodeowners(entries, (handle) => people[handle])).toEqual([
    { paths: ['db/migrations/'], approvals: 1, reviewers: ['dana@example.com', ...people['@acme/data']] },
    { paths: ['*.tf', '**/docs/'], approvals: 1, reviewers: people['@lee'] },
    { paths: ['src/pay now/'], approvals: 2, reviewers: people['@acme/data'] },
  ])
})
