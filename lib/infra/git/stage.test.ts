import { existsSync } from 'node:fs'
import { afterAll, describe, expect, test } from 'vitest'
import { LIMITS } from '@/lib/domain/limits'
import { UnsafePatchPaths } from '@/lib/domain/patch/problems'
import { createRepository } from '@/tests/support/git'
import { removeScratchFolders } from '@/tests/support/scratch'
import { newFilePatch, stage, stageTree } from '@/tests/support/staging'

afterAll(removeScratchFolders)

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join('')
const image = Buffer.from(Array.from({ length: 4000 }, (_, index) => (index * index) % 251))
const repository = createRepository({
  'a.txt': 'one\ntwo\nthree\n',
  'long.txt': numbered(30),
  'src/b.txt': 'b\n',
  'image.bin': image,
  link: { link: 'src' },
})
const edit = repository.diff({ 'a.txt': 'one\n2\nthree\n' })
const imageEdit = repository.diff({ 'image.bin': Buffer.concat([image, Buffer.from('more')]) })

test('each file is described as git sees it', async () => {
  const patch = repository.diff({
    'a.txt': { executable: 'one\n2\nthree\n' },
    'big.txt': numbered(30_000),
    'image.bin': Buffer.concat([image, Buffer.from('more')]),
    link: 'now a file\n',
    'long.txt': null,
    'src/b.txt': null,
    '文档/长 文.txt': numbered(31),
  })
  const { files, paths } = await stageTree(repository, patch)
  expect(files).toMatchObject([
    { path: 'a.txt', oldPath: null, status: 'modified', newMode: '100755', additions: 1, deletions: 1 },
    { path: 'big.txt', status: 'added', oldBlob: null, oldMode: null, additions: 30_000, patch: null },
    { path: 'image.bin', binary: true, patch: null, oldBlob: repository.head('HEAD:image.bin') },
    { path: 'link', status: 'modified', oldMode: '120000', patch: expect.stringContaining('+now a file') },
    { path: 'src/b.txt', status: 'deleted', newBlob: null, patch: expect.stringContaining('\n-b\n') },
    {
      path: '文档/长 文.txt',
      oldPath: 'long.txt',
      status: 'renamed',
      patch: expect.stringContaining('+line 30'),
    },
  ])
  expect(paths).toEqual(['a.txt', 'big.txt', 'image.bin', 'link', 'src/b.txt', 'long.txt', '文档/长 文.txt'])
})

test.each([
  ['a copy leaves its source', 'diff --git a/a.txt b/c\ncopy from a.txt\ncopy to c\n', ['c']],
  ['a new file needs no /dev/null', '--- a/c\n+++ b/c\n@@ -0,0 +1 @@\n+c\n', ['c']],
  ['a deletion needs no hunk', 'diff --git a/a.txt b/a.txt\ndeleted file mode 100644\n', ['a.txt']],
  [
    'diffs in a row build on each other',
    `${newFilePatch('c')}--- a/c\n+++ b/c\n@@ -1 +1 @@\n-c\n+d\n`,
    ['c'],
  ],
  ['a folder replaces a file', repository.diff({ 'a.txt': null, 'a.txt/c': 'c\n' }), ['a.txt', 'a.txt/c']],
  ['a file replaces a folder', repository.diff({ src: 'c\n' }), ['src', 'src/b.txt']],
])('%s', async (_, patch, paths) => {
  expect((await stageTree(repository, patch)).paths).toEqual(paths)
})

const first = numbered(200)
const second = 'other text\n'.repeat(200)
test.each([
  ['swap names', { a: second, b: first }],
  ['move along a chain', { a: null, b: first, c: second }],
  ['leave a rewritten file behind', { a: 'rewritten\n'.repeat(200), c: first }],
])('files that %s apply as git diff -B -M writes them', async (_, files) => {
  const other = createRepository({ a: first, b: second })
  const parent = other.head()
  other.commit(files)
  const staged = await stageTree(other, other.bytes(['diff', '-B', '-M', 'HEAD~', 'HEAD']), { parent })
  expect(staged.tree).toBe(other.head('HEAD^{tree}'))
})

test('staging leaves no trace in the repository, and discarding none in the temporary folder', async () => {
  const before = repository.snapshot()
  const staged = await stage(repository, edit + imageEdit)
  expect(repository.snapshot()).toEqual(before)
  await staged.discard()
  expect(existsSync(staged.quarantineDirectory)).toBe(false)
})

describe('a refusal names its cause and leaves the work tree, index, refs and objects as they were', () => {
  const manyFiles = Array.from({ length: LIMITS.patchFiles + 1 }, (_, index) => newFilePatch(`f${index}`))
  const longEdit = repository.diff({ 'long.txt': numbered(33) })
  const link = (path: string) => `diff --git a/${path} b/${path}\nnew file mode 120000\n${newFilePatch(path)}`
  test.each([
    ['patch_invalid', 'it is empty', ' \n'],
    ['patch_invalid', 'holds no diff', 'I changed the file.'],
    ['patch_invalid', 'changes nothing', '--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+one\n'],
    ['patch_invalid', 'long.txt: its last hunk is cut short', longEdit.replace('+line 32\n', '')],
    ['patch_invalid', 'binary data is damaged', imageEdit.replace(/(delta \d+\n.{8}).{3}/, '$1abc')],
    [
      'patch_invalid',
      'cannot have the mode',
      'diff --git a/a.txt b/a.txt\nold mode 100644\nnew mode 120000\n',
    ],
    ['patch_invalid', 'does not allow: .gitmodules', link('.gitmodules')],
    ['patch_conflict', 'a.txt, hunk 1', imageEdit + edit.replace('-two', '-deux')],
    ['patch_conflict', 'c.txt: there is no such file', edit.replaceAll('a.txt', 'c.txt')],
    ['patch_conflict', 'a.txt: the file already exists', newFilePatch('a.txt')],
    [
      'patch_conflict',
      'link: the file already exists',
      'diff --git a/a.txt b/link\nrename from a.txt\nrename to link\n',
    ],
    ['patch_conflict', 'does not remove', '--- a/a.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-one\n'],
    ['patch_conflict', 'the file differs', imageEdit.replaceAll('image.bin', 'a.txt')],
    ['patch_conflict', 'src: it is a folder', newFilePatch('src')],
    ['patch_conflict', 'link is a file, a link', newFilePatch('link/c.txt')],
    ['too_large', '20 MiB', Buffer.alloc(LIMITS.patchBytes + 1)],
    ['too_large', '5,000 files', manyFiles.join('')],
    ['too_large', '100 folders', newFilePatch(`${'d/'.repeat(101)}f`)],
    ['too_large', '100 MiB', imageEdit.replace(/delta \d+/, 'literal 4000000000')],
  ])('%s: %s', async (code, cause, patch) => {
    const before = repository.snapshot()
    await expect(stage(repository, patch)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(cause),
    })
    expect(repository.snapshot()).toEqual(before)
  })
})

test("a conflict is told in the project's language, with its file and hunk as details", async () => {
  await expect(stage(repository, edit.replace('-two', '-二'), { language: 'zh' })).rejects.toMatchObject({
    message: expect.stringContaining('文件中没有“二”这一行'),
    details: { file: 'a.txt', hunk: 1 },
  })
})

test('a missing repository is reported before a bad patch, and so is a missing parent', async () => {
  for (const request of [{ repositoryPath: `${repository.path}/missing` }, { parent: '1'.repeat(40) }]) {
    await expect(stage(repository, '', request)).rejects.toMatchObject({ code: 'no_repository' })
  }
})

test.each([
  '.git/config',
  'src/.GIT/x',
  '.git. /x',
  'git~1/x',
  '.g\u200cit/x',
  '../x',
  'src/../../x',
  '/outside/x',
])('the path %s is handed back for the gate', async (path) => {
  const error = await stage(repository, edit + newFilePatch(path)).catch((failure) => failure)
  expect(error).toBeInstanceOf(UnsafePatchPaths)
  expect(error).toMatchObject({ code: 'patch_invalid', paths: [path] })
})

test('the message is the given one, else the subject of a mail, else the fallback', async () => {
  const subject = '修复登录 with a subject that is long enough for git to fold it over more than one line'
  const clone = repository.copy('clone', '.')
  clone.commit({ 'c.txt': 'c\n' }, `${subject}\n\nThe body quotes a diff:\n\n${edit}`)
  const mail = clone.bytes(['format-patch', '--stdout', '-1'])

  const staged = await stageTree(repository, mail)
  expect(staged.message).toBe(`${subject}\n\nActgate-Run: run1\n`)
  expect(staged.paths).toEqual(['c.txt'])
  expect((await stageTree(repository, mail, { message: 'Given' })).message).toMatch(/^Given\n/)
  expect((await stageTree(repository, edit, { message: ' ' })).message).toMatch(/^Sample run\n/)
})

test.each([
  'Fix\n\nActgate-Run: forged\nactgate-approved-by : forged',
  'Fix\r\rActgate-Run: forged\0',
  'Fix\n---\nmore',
  'Fix\n# ------------------------ >8 ------------------------\nmore',
])('the message %j cannot forge or hide a trailer', async (text) => {
  const trailers = [['Actgate-Run', 'run1\nActgate-Revision: 9']] as const
  const { message } = await stageTree(repository, edit, { message: text, trailers })
  const parsed = repository.bytes(['interpret-trailers', '--parse'], message).toString()
  expect(parsed).toBe('Actgate-Run: run1 Actgate-Revision: 9\n')
  expect(message.match(/^actgate-/gim)).toHaveLength(1)
})
