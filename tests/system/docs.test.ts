import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { ERROR_CODES } from '@/lib/domain/errors'
import { RETURN_REASONS } from '@/lib/domain/phase/table'

const pages = execFileSync('git', ['ls-files', 'README.md', 'docs/*.md'], { encoding: 'utf8' })
  .trim()
  .split('\n')
const read = (path: string) => readFileSync(path, 'utf8')
const proseOf = (page: string) => read(page).replace(/^```.*?^```/gms, '')
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1])

function anchorsOf(page: string) {
  return found(proseOf(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  )
}

test('every link in the manual leads to a file and a heading', () => {
  const broken = pages.flatMap((page) =>
    found(proseOf(page), /\]\((?!https?:)([^)]+)\)/g)
      .filter((link) => {
        const [path, anchor] = link.split('#')
        const target = path ? join(dirname(page), path) : page
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
      })
      .map((link) => `${page}: ${link}`),
  )
  expect(broken).toEqual([])
})

test('every script and test that the manual names exists', () => {
  const { scripts } = JSON.parse(read('package.json'))
  // The page on tool calls quotes the commands of other projects.
  const text = pages
    .filter((page) => page !== 'docs/tool-calls.md')
    .map(read)
    .join('\n')
  expect(found(text, /npm run ([\w:]+)/g).filter((name) => !(name in scripts))).toEqual([])
  expect(found(text, /`(tests\/[\w/.-]+)`/g).filter((path) => !existsSync(path))).toEqual([])
})

test('the manual has every error code and every reason for returning to Plan', () => {
  expect(ERROR_CODES.filter((code) => !read('docs/api.md').includes(`\`${code}\``))).toEqual([])
  expect(RETURN_REASONS.filter((reason) => !read('docs/concepts.md').includes(`| \`${reason}\``))).toEqual([])
})
