import { expect, test } from 'vitest'
import { pathFlagger, pathRows } from './grant'

const SCOPE = { files: ['a.go', 'go.mod'], companions: [{ path: 'go.sum', manifest: 'go.mod' }] }
const granted = (...rest) => pathRows(SCOPE, ...rest).flatMap((row) => (row.granted ? [row.path] : []))

test('a companion leaves with its manifest, unless it is ticked again', () => {
  expect(granted(null, [])).toEqual(['a.go', 'go.mod', 'go.sum'])
  expect(granted(null, [['go.mod', false]])).toEqual(['a.go'])
  expect(
    granted(null, [
      ['go.mod', false],
      ['go.sum', true],
    ]),
  ).toEqual(['a.go', 'go.sum'])
})

test('resuming starts from the last grant, and still offers what it left out', () => {
  expect(granted(['a.go', 'docs/'], [])).toEqual(['a.go', 'docs/'])
  expect(
    granted(
      ['a.go', 'docs/'],
      [
        ['go.mod', true],
        ['docs/', false],
      ],
    ),
  ).toEqual(['a.go', 'go.mod'])
})

test("the project's own protected paths are flagged beside the built-in ones", () => {
  const paths = ['billing/', 'billing/a.ts', '.git/config', '.env', 'src/', 'src/a.ts']
  expect(paths.map(pathFlagger(['billing']))).toEqual([
    'protected',
    'protected',
    'protected',
    'sensitive',
    'broad',
    null,
  ])
})
