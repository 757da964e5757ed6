import { execFileSync, spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { scratchFolder } from '@/tests/support/scratch'
import { diffLines, distance, splitLines } from './lines'
import { mergeTexts } from './merge'
import { formatHunks, formatPatch, parseHunks } from './unified'
import { summedDiff, type WovenLine, weaveIn } from './weave'

const line = fc.oneof(
  fc.constantFrom('}\n', '\n', '-- x\n', '@@ y\r\n'),
  fc.nat(200).map((number) => `line ${number}\n`),
)
const splice = fc.record({ at: fc.nat(60), removed: fc.nat(3), added: fc.array(line, { maxLength: 3 }) })

/** A text, followed by what a few small edits make of it. */
const versions = fc
  .tuple(
    fc.array(line, { maxLength: 60, size: 'max' }),
    fc.array(splice, { minLength: 1, maxLength: 6 }),
    fc.boolean(),
  )
  .map(([first, edits, endsBare]) => {
    const all = [first]
    for (const { at, removed, added } of edits) all.push((all.at(-1) ?? []).toSpliced(at, removed, ...added))
    return all.map((lines, index) =>
      endsBare && index % 2 ? lines.join('').replace(/(?<=[^\n])\n$/, '') : lines.join(''),
    )
  })

function hunksOf(from: string, to: string) {
  const [before, after] = [splitLines(from), splitLines(to)]
  return formatHunks(before, after, diffLines(before, after))
}

test('the sum of several diffs applies with git, and gives the last text', () => {
  const folder = scratchFolder()
  const path = 'a "b"\t中.txt'
  fc.assert(
    fc.property(versions, (texts) => {
      let weave: WovenLine[] = []
      for (const [index, text] of texts.slice(1).entries()) {
        weave = weaveIn(weave, parseHunks(hunksOf(texts[index] ?? '', text)) ?? [], 'run')
      }
      const { hunks } = summedDiff(weave)
      writeFileSync(join(folder, path), texts[0] ?? '')
      const input = formatPatch({ path, old_mode: '100644', new_mode: '100644' }, hunks)
      if (hunks !== '') execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: folder, input })
      expect(readFileSync(join(folder, path), 'utf8')).toBe(texts.at(-1))
    }),
    { seed: 16, numRuns: 400 },
  )
})

test('a diff has as many changed lines as the shortest one of git', () => {
  const folder = scratchFolder()
  fc.assert(
    fc.property(versions, (texts) => {
      const [from = '', to = ''] = [texts[0], texts.at(-1)]
      writeFileSync(join(folder, 'from'), from)
      writeFileSync(join(folder, 'to'), to)
      const args = ['diff', '--no-index', '--minimal', '--numstat', 'from', 'to']
      const [added = 0, removed = 0] = spawnSync('git', args, { cwd: folder })
        .stdout.toString()
        .split('\t')
        .map(Number)
      expect(distance(from, to)).toBe(added + removed)
    }),
    { seed: 16, numRuns: 150 },
  )
})

test('a change that is too long for one comparison is still right', () => {
  const before = Array.from({ length: 8000 }, (_, index) => `${index}\n`)
  const after = before.map((_, index) => before[index % 4 < 2 ? index ^ 1 : index] ?? '')
  expect(distance(before.join(''), after.join(''))).toBeLessThan(4010)
})

test.each([
  ['edits far apart', 'A\nb\nc\n', 'a\nb\nC\n', 'A\nb\nC\n'],
  ['edits of neighbouring lines', 'A\nb\nc\n', 'a\nB\nc\n', 'A\nB\nc\n'],
  ['a line added beside one that is removed', 'a\nb\nnew\nc\n', 'a\nc\n', 'a\nnew\nc\n'],
  ['the same edit twice', 'a\nB\nc\n', 'a\nB\nc\n', 'a\nB\nc\n'],
  ['two edits of one line', 'a\n1\nc\n', 'a\n2\nc\n', null],
  ['two lines added at one place', 'a\n1\nb\nc\n', 'a\n2\nb\nc\n', null],
  ['a line added among those that are removed', 'a\nnew\nb\nc\n', 'c\n', null],
  ['a line added after one that loses its ending', 'a\nb\nc\nd\n', 'a\nb\nc', null],
])('a merge of %s', (_name, ours, theirs, expected) => {
  for (const { text, hasConflict } of [
    mergeTexts('a\nb\nc\n', ours, theirs),
    mergeTexts('a\nb\nc\n', theirs, ours),
  ]) {
    expect(hasConflict ? null : text).toBe(expected)
  }
})

test('a patch whose lines do not add up is not read', () => {
  expect(parseHunks('@@ -1,2 +1,2 @@\n-a\n+b\n')).toBeNull()
})
