import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileCoverage } from '@/lib/domain/changes/attribute'
import { modeOf } from '@/lib/domain/modes'
import { pathFlagger, shownGrant, withEdit } from './grant'

const SCOPE = { files: ['a.go', 'go.mod'], companions: [{ path: 'go.sum', manifest: 'go.mod' }] }
const FIRST = { lastGranted: null, removed: [], kept: [] }
const granted = (earlier, edits) => shownGrant(SCOPE, earlier, edits).files
const untick = (...paths) => paths.map((path) => [path, false])

test('a companion leaves with its manifest, unless it is ticked again', () => {
  expect(granted(FIRST, [])).toEqual(['a.go', 'go.mod', 'go.sum'])
  expect(granted(FIRST, untick('go.mod'))).toEqual(['a.go'])
  expect(granted(FIRST, [...untick('go.mod'), ['go.sum', true]])).toEqual(['a.go', 'go.sum'])
})

test('unticking a path and ticking it again leaves no edit for a later revision to inherit', () => {
  const unticked = withEdit(SCOPE, FIRST, [], ['a.go', false])
  expect(granted(FIRST, unticked)).toEqual(['go.mod', 'go.sum'])
  expect(withEdit(SCOPE, FIRST, unticked, ['a.go', true])).toEqual([])
})

test('resuming starts from the last grant, and still offers what it left out', () => {
  const earlier = { lastGranted: ['a.go', 'docs/'], removed: ['go.mod', 'go.sum'], kept: [] }
  expect(granted(earlier, [])).toEqual(['a.go', 'docs/'])
  expect(granted(earlier, [['go.mod', true], ...untick('docs/')])).toEqual(['a.go', 'go.mod', 'go.sum'])
})

test('unticking a folder keeps a ticked file inside it, unless a wider path would open the folder again', () => {
  const show = (files) => shownGrant({ files, companions: [] }, FIRST, untick('src/auth/'))
  expect(show(['src/auth/', 'src/auth/a.ts'])).toMatchObject({ files: ['src/auth/a.ts'], except: [] })
  expect(show(['src/', 'src/auth/', 'src/auth/a.ts'])).toMatchObject({
    files: ['src/'],
    except: ['src/auth/'],
    rows: [{ granted: true }, { granted: false }, { granted: false, isInsideClosed: true }],
  })
})

test('an untick outlasts a revision that stops naming the path, and a removed folder covers files that are named later', () => {
  const scopeOf = (...files) => ({ files, companions: [] })
  expect(shownGrant(scopeOf('src/'), FIRST, untick('src/keys.ts')).except).toEqual(['src/keys.ts'])
  const earlier = { lastGranted: null, removed: ['src/auth/'], kept: ['src/auth/a.ts'] }
  expect(shownGrant(scopeOf('src/auth/a.ts', 'src/auth/keys.ts'), earlier, []).rows).toMatchObject([
    { granted: true, wasRemoved: false },
    { granted: false, wasRemoved: true },
  ])
})

test.each([
  ['readme.md', 'README.md', 'README.md'],
  ['docs', 'docs/', 'docs/a.md'],
  ['src/*', 'src/auth/', 'src/auth/a.ts'],
  ['**', '*.md', 'README.md'],
])('unticking %s does not close %s, which is ticked', (removed, kept, path) => {
  const shown = shownGrant({ files: [removed, kept], companions: [] }, FIRST, untick(removed))
  expect(compileCoverage(modeOf('implementation'), shown, [])(path)).toBe(true)
})

test('whatever is unticked, the gate opens a listed file exactly when its row shows as granted', () => {
  const named = ['src/a.ts', 'src/auth/a.ts', 'src/auth/keys.pem', 'README.md']
  const entries = [...named, 'src/', 'src/auth/', 'src/*.ts', '**/*.pem', '**']
  const property = fc.property(fc.subarray(entries), fc.subarray(entries), (files, unticked) => {
    const shown = shownGrant(
      { files, companions: [] },
      FIRST,
      untick(...unticked.filter((path) => files.includes(path))),
    )
    const covers = compileCoverage(modeOf('implementation'), shown, [])
    for (const row of shown.rows.filter(({ path }) => named.includes(path)))
      expect(covers(row.path)).toBe(row.granted)
  })
  fc.assert(property, { seed: 17, numRuns: 500 })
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
