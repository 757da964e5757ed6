import { createTwoFilesPatch } from 'diff'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { applyHunks } from './apply-hunks'
import { parsePatch } from './parse'
import { readable } from './types'

const FILE = 'one\ntwo\n\nthree\nfour\nfive\n'
const CHANGED = 'one\n2\n\nthree\n4\nfive\n'
const HEADER = '--- a/f.txt\n+++ b/f.txt\n'
const BODY = ' one\n-two\n+2\n \n three\n-four\n+4\n five\n'
const PATCH = `${HEADER}@@ -1,6 +1,6 @@\n${BODY}`
const crlf = (text: string) => text.replaceAll('\n', '\r\n')

function read(patch: string | Buffer, paths = ['f.txt']) {
  return parsePatch(Buffer.from(patch), (path) => paths.includes(readable(path))).flatMap(
    (step) => step.files,
  )
}

function apply(patch: string | Buffer, content = FILE) {
  const files = read(patch)
  expect(files.map((file) => file.path)).toEqual(['f.txt'])
  return readable(applyHunks(Buffer.from(content).toString('latin1'), files[0], false))
}

describe('a patch as models and editors write it gives the same file', () => {
  test.each([
    ['no prefixes', PATCH.replace('a/', '').replace('b/', '')],
    ['./ prefixes', PATCH.replace('a/', './').replace('b/', './')],
    ['two folders', PATCH.replace('a/', 'old/').replace('b/', 'new/')],
    ['a backup as the old side', PATCH.replace('a/f.txt', 'f.txt.orig').replace('b/', '')],
    ['timestamps', PATCH.replaceAll('.txt', '.txt\t2026-01-02 03:04:05.000000000 +0800')],
    ['timestamps after spaces', PATCH.replaceAll('.txt', '.txt    2026-01-02 03:04:05')],
    ['a made-up index line', `diff --git a/f.txt b/f.txt\nindex abc1234..def5678 100644\n${PATCH}`],
    ['an index line of letters', `diff --git a/f.txt b/f.txt\nindex xxxxxxx..yyyyyyy\n${PATCH}`],
    ['a fence and prose', `Here:\n- a list\n\n\`\`\`diff\n${PATCH}\`\`\`\n\n- first\n+ second\n`],
    ['prose without a fence', `Here it is.\n\n${PATCH}\nIt changes:\n- two\n- four\n`],
    ['prose right after it', `${PATCH}That is all.`],
    ['an indented block', `1. Apply:\n\n${PATCH.replace(/^(?=.)/gm, '    ')}`],
    ['counts that are too low', `${HEADER}@@ -1,2 +1,2 @@\n${BODY}`],
    ['counts that are too high', `${HEADER}@@ -1,60 +1,61 @@\n${BODY}`],
    ['counts that take in a last empty line', `${HEADER}@@ -1,7 +1,7 @@\n${BODY}\n`],
    ['wrong line numbers', `${HEADER}@@ -40,6 +40,6 @@\n${BODY}`],
    ['a bare @@', `${HEADER}@@\n${BODY}`],
    ['@@ ... @@', `${HEADER}@@ ... @@\n${BODY}\n\n`],
    ['blank context without its space', PATCH.replace('\n \n', '\n\n')],
    ['no last newline', PATCH.trimEnd()],
    ['a byte order mark', `\ufeff${PATCH}`],
    ['terminal colours', PATCH.replace(/^.+$/gm, '\x1b[1m$&\x1b[m')],
    ['CRLF', crlf(PATCH)],
    ['CRLF and no last newline', crlf(PATCH).slice(0, -1)],
    ['UTF-16', Buffer.from(`\ufeff${crlf(PATCH)}`, 'utf16le')],
    ['spaces after the headers', `diff --git a/f.txt b/f.txt \n${PATCH.replaceAll('.txt', '.txt ')}`],
    ['hunks out of order', `${HEADER}@@\n-four\n+4\n@@\n-two\n+2\n`],
    ['hunks that share context', `${HEADER}@@\n-two\n+2\n \n three\n@@\n three\n-four\n+4\n`],
  ])('%s', (_, patch) => {
    expect(apply(patch)).toBe(CHANGED)
  })
})

describe('what a model cannot see of a file is kept', () => {
  test.each([
    ['CRLF under an LF patch', PATCH, crlf(FILE), crlf(CHANGED)],
    ['CRLF under a CRLF patch', crlf(PATCH), crlf(FILE), crlf(CHANGED)],
    ['no last newline, as context', PATCH, FILE.trimEnd(), CHANGED.trimEnd()],
    ['no last newline, replaced', `${HEADER}@@\n a\n-b\n+c\n`, 'a\nb', 'a\nc'],
    ['no last newline, added to', `${HEADER}@@\n b\n+c\n`, 'a\r\nb', 'a\r\nb\r\nc'],
    ['CRLF when only the last line is seen', `${HEADER}@@\n b\n+c\n+d\n`, 'a\r\nb', 'a\r\nb\r\nc\r\nd'],
    ['a byte order mark', `${HEADER}@@\n-a\n+c\n b\n`, '\ufeffa\nb\n', '\ufeffc\nb\n'],
    ['a byte order mark, under a new first line', `${HEADER}@@\n+c\n a\n`, '\ufeffa\n', '\ufeffc\na\n'],
  ])('%s', (_, patch, content, expected) => {
    expect(apply(patch, content)).toBe(expected)
  })
})

describe('among equal places', () => {
  const content = 'def a():\n  pass\ndef b():\n  pass\n'
  const second = 'def a():\n  pass\ndef b():\n  return\n'
  const change = '-  pass\n+  return\n'

  test.each(['@@ -4 +4 @@', '@@ def b():', '@@ -90 +90 @@ def b():'])('%s picks one', (header) => {
    expect(apply(`${HEADER}${header}\n${change}`, content)).toBe(second)
  })

  test.each(['@@', '@@ -3 +3 @@'])('%s is refused with the lines', (header) => {
    expect(() => apply(`${HEADER}${header}\n${change}`, content)).toThrow('2 places (lines 2, 4)')
  })
})

describe('a patch that could be misapplied is refused', () => {
  test.each([
    ['has no line "deux"', PATCH.replace('-two', '-deux')],
    ['"two ". Its line 2 differs only in spaces', PATCH.replace('-two', '-two ')],
    ['git diff --binary', `${PATCH}similarity index 100%\nrename from a b\nrename to c d\n`],
    ['in that order', `${HEADER}@@\n two\n-one\n`],
    ['nothing shows where', `${HEADER}@@\n+six\n`],
    ['nothing shows where', `${HEADER}@@ -0,0 +1 @@\n+whole file\n`],
    ['already has the lines', `${HEADER}@@ -5 +5,2 @@\n four\n+five\n`],
    ['same lines as another hunk', `${HEADER}@@ -2 +2 @@\n-two\n+2\n@@ -2 +2 @@\n-two\n+II\n`],
    ['line 8 ("three") is inside a hunk', PATCH.replace(' three', 'three')],
    ['line 6 ("three") is inside a hunk', `${HEADER}@@\n-two\n+2\nthree\n-four\n+4\n`],
    ['line 5 ("b") is inside a hunk', '--- /dev/null\n+++ b/f.txt\n@@ -0,0 +1,2 @@\n+a\nb\n'],
    ['which file it changes', `@@ -1,6 +1,6 @@\n${BODY}`],
    ['which file it changes', `${PATCH}\`\`\`\n+++ b/g.txt\n@@\n+a\n`],
    ['needs an "@@" line', `${HEADER}${BODY}`],
    ['no hunk follows', `${PATCH}diff --git a/g b/g\nindex 1234567..2345678 100644\n`],
    ['names another file', `diff --git a/g.txt b/g.txt\n${PATCH}`],
    ['git diff --binary', `${PATCH}diff --git a/g b/g\nindex 1..2 100644\nBinary files a/g and b/g differ\n`],
    ['git diff --binary', `${PATCH}Only in new: g.txt\n`],
    ['git diff --binary', '*** Begin Patch\n*** Update File: f.txt\n@@\n-two\n+2\n*** End Patch\n'],
  ])('%s (%#)', (cause, patch) => {
    expect(() => apply(patch)).toThrow(cause)
  })
})

test("counts that are too high do not swallow the next file's header", () => {
  const files = read(`${HEADER}@@ -1,7 +1,7 @@\n${BODY}${PATCH.replaceAll('f.txt', 'g.txt')}`)
  expect(files.map((file) => [file.path, file.hunks[0].lines.length])).toEqual([
    ['f.txt', 8],
    ['g.txt', 8],
  ])
})

test.each([
  ['--- a/f\n+++ a/f', ['a/f', 'f'], 'modify', 'a/f'],
  ['--- a/f\n+++ a/f', ['f'], 'modify', 'f'],
  ['--- a/a/f\n+++ b/a/f', ['a/f', 'f'], 'modify', 'a/f'],
  ['--- a/f\n+++ b/g', ['f'], 'rename', 'g'],
  ['--- /dev/null\n+++ src/f', [], 'create', 'src/f'],
  ['--- old/f\t1970-01-01 08:00:00.000000000 +0800\n+++ new/f\t2026-01-01 00:00:00 +0800', [], 'create', 'f'],
  ['--- old/f\t2026-01-01 00:00:00 +0000\n+++ new/f\t1970-01-01 00:00:00 +0000', ['f'], 'delete', 'f'],
])('%j among %j means %s %s', (header, paths, action, path) => {
  expect(read(`${header}\n@@\n+a\n`, paths)).toMatchObject([{ action, path }])
})

test('a hunk that fits both where it says and where the last hunk suggests is refused', () => {
  const patch = `${HEADER}@@ -1 +1 @@\n-b\n+B\n@@ -3 +3 @@\n-x\n+y\n`
  expect(() => apply(patch, 'a\nb\nx\nx\n')).toThrow('2 places')
})

test('a file past the limit of lines is refused', () => {
  expect(() => apply(PATCH, '\n'.repeat(5_000_001))).toThrow('5,000,000 lines')
})

test('any mix of slips in a patch of random edits gives the intended file', () => {
  const slips = [
    (patch: string) => patch.replace(/^@@ -(\d+),\d+ \+(\d+),\d+/gm, '@@ -$1,2 +$2,3'),
    (patch: string) => patch.replace(/^@@ -\d+/gm, '@@ -1'),
    (patch: string) => patch.replace(/^@@.*/gm, '@@'),
    (patch: string) => patch.replace(/^ $/gm, ''),
    (patch: string) => `Here it is:\n\n\`\`\`diff\n${patch}\`\`\`\n\n- Done\n`,
    (patch: string) => patch.slice(0, -1),
    crlf,
    (patch: string) => `\ufeff${patch}`,
  ]
  const fates = fc.array(fc.constantFrom('keep', 'keep', 'keep', 'keep', 'gap', 'drop', 'change', 'follow'), {
    maxLength: 40,
    size: 'max',
  })
  const property = fc.property(fates, fc.subarray(slips), fc.boolean(), (rest, chosen, isCrlf) => {
    const all = ['change', ...rest, 'keep']
    const before = all.map((fate, index) => `- ${index}\n${fate === 'gap' ? '\n' : ''}`)
    const after = before.map((line, index) => {
      const results = { drop: '', change: `+ ${index}\n`, follow: `${line}++ ${index}\n` }
      return results[all[index]] ?? line
    })
    const clean = createTwoFilesPatch('a/f.txt', 'b/f.txt', before.join(''), after.join(''), '', '', {
      context: 2,
    })
    const form = isCrlf ? crlf : String
    const patch = chosen.reduce((text, slip) => slip(text), clean)
    expect(apply(patch, form(before.join('')))).toBe(form(after.join('')))
  })
  fc.assert(property, { seed: 20_260_101, numRuns: 1000 })
})
