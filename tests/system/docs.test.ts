import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { CLIENT_NAMES } from '@/clients'
import { RETURN_REASONS } from '@/lib/domain/phase/table'
import { generatedPages } from '@/scripts/docs/pages'

const filesIn = (...paths: string[]) =>
  execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard', ...paths], {
    encoding: 'utf8',
  })
    .trim()
    .split('\n')
    .filter(existsSync)
const read = (path: string) => readFileSync(path, 'utf8')
const proseOf = (page: string) => read(page).replace(/^```.*?^```/gms, '')
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1])

const pages = filesIn('README.md', 'CHANGELOG.md', 'docs/*.md')
const manual = pages.map(read).join('\n')

/** The product's source, with strings that are split over several lines joined again. */
const source = filesIn('lib', 'cli', 'clients')
  .filter((path) => !/\.test\.|\/fixtures\//.test(path))
  .map(read)
  .join('\n')
  .replace(/['"`] \+\s+['"`]/g, '')

function anchorsOf(page: string) {
  return found(proseOf(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  )
}

const links = pages.flatMap((page) =>
  found(proseOf(page), /(?:\]\(|<img src=")(?!https?:)([^)"]+)/g).map((link) => {
    const [path, anchor] = link.split('#')
    return { page, link, anchor, target: path ? join(dirname(page), path) : page }
  }),
)

test('every link and picture leads to a file, and every anchor to a heading', () => {
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  )
  expect(broken.map(({ page, link }) => `${page}: ${link}`)).toEqual([])
})

test('the README links to every page, and some page shows every picture', () => {
  const isLinked = (file: string) =>
    links.some(({ page, target }) => target === file && (page === 'README.md' || file.endsWith('.png')))
  expect(filesIn('docs').filter((file) => !isLinked(file))).toEqual([])
})

test('every source path that the manual names exists, and so does every page that the source names', () => {
  const paths = found(
    manual,
    /`((?:app|bin|cli|clients|components|e2e|lib|prisma|scripts|sdk|tests)\/[^`\s]*)`/g,
  )
  const comments = filesIn('*.ts', '*.tsx', '*.mjs').flatMap((path) => found(read(path), /^\/\/ (.*)$/gm))
  const named = found(comments.join('\n'), /\b(docs\/[\w/-]+\.md)/g)
  expect(paths).not.toEqual([])
  expect([...paths, ...named].filter((path) => !existsSync(path))).toEqual([])
})

test('every script that the manual names exists', () => {
  const { scripts } = JSON.parse(read('package.json'))
  expect(found(manual, /npm run ([\w:]+)/g).filter((name) => !(name in scripts))).toEqual([])
})

test('every function that the architecture page names is in the source', () => {
  const code = [source, ...filesIn('components').map(read)].join('\n')
  const names = found(proseOf('docs/architecture.md'), /`([a-z]+[A-Z]\w+)(?:\(\))?`/g)
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(code))).toEqual([])
})

test.each(Object.entries(generatedPages()))('%s is what `npm run docs` writes', (path, text) => {
  expect(read(path)).toBe(text)
})

test('every message on the troubleshooting page is one that the product says', () => {
  // Each of these headings quotes a message, with an ellipsis for the parts that vary.
  const fragments = found(read('docs/troubleshooting.md'), /^### (.*)$/gm).flatMap((message) =>
    message.split('…').map((fragment) => fragment.trim()),
  )
  expect(fragments).not.toEqual([])
  expect(fragments.filter((fragment) => !source.includes(fragment))).toEqual([])
})

test('the manual has every setting, every client and every reason for returning to Plan', () => {
  const missing = (page: string, names: readonly string[]) =>
    [...new Set(names)].filter((name) => !read(page).includes(`\`${name}\``))
  expect(missing('docs/reference/settings.md', found(source, /\b(ACTGATE_[A-Z_]*[A-Z])\b/g))).toEqual([])
  expect(missing('docs/reference/clients.md', CLIENT_NAMES)).toEqual([])
  expect(missing('docs/concepts.md', RETURN_REASONS)).toEqual([])
})
