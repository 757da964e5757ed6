import { expect, test } from 'vitest'
import { pathFlagger, pathRows, withEdit } from './grant'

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

test('unticking a path and ticking it again leaves no edit for a later revision to inherit', () => {
  const unticked = withEdit(SCOPE, null, [], ['a.go', false])
  expect(granted(null, unticked)).toEqual(['go.mod', 'go.sum'])
  expect(withEdit(SCOPE, null, unticked, ['a.go', true])).toEqual([])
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
