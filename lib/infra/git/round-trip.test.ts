import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { createRepository, type ScratchRepository } from '@/tests/support/git'
import { removeScratchFolders } from '@/tests/support/scratch'
import { stageTree } from '@/tests/support/staging'

afterAll(removeScratchFolders)

const NAMES = [
  'a',
  'b',
  'src',
  'main.ts',
  'with space',
  ' edge ',
  '说明.md',
  'é',
  'q"uo\\te',
  'tab\tx',
  'l\nf',
  '-n',
]
const LINES = [
  '',
  ' ',
  'same',
  'same',
  '}',
  '-- a/x',
  '++ b/x',
  '- ',
  '--',
  '@@ -1 +1 @@',
  '```',
  '\\ x',
  '中文',
  'a\rb',
]

const path = fc
  .array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 2 })
  .map((parts) => parts.join('/'))
const line = fc.oneof(
  fc.constantFrom(...LINES),
  fc.nat(40).map((number) => `line number ${number}`),
)
const text = fc
  .tuple(fc.array(line, { maxLength: 30, size: 'max' }), fc.constantFrom('\n', '\n', '\r\n'), fc.boolean())
  .map(([lines, end, closed]) => Buffer.from(lines.join(end) + (closed ? end : '')))
const binary = fc.uint8Array({ maxLength: 900, size: 'max' }).map((bytes) => Buffer.from([0, ...bytes]))
const file = fc.oneof(
  { weight: 6, arbitrary: fc.record({ mode: fc.constantFrom('100644', '100755'), content: text }) },
  { weight: 2, arbitrary: fc.record({ mode: fc.constant('100644'), content: binary }) },
  fc.record({ mode: fc.constant('100644'), content: fc.constant(Buffer.alloc(0)) }),
  fc.record({ mode: fc.constant('120000'), content: path.map((target) => Buffer.from(target)) }),
  fc.record({
    mode: fc.constant('160000'),
    content: fc.constantFrom('1', '2').map((digit) => Buffer.from(digit)),
  }),
)
const change = fc.record({
  kind: fc.constantFrom('write', 'edit', 'edit', 'edit', 'rename', 'copy', 'delete', 'mode', 'swap'),
  pick: fc.nat(),
  at: fc.nat(),
  path,
  file,
  line,
})
const changes = fc.array(change, { minLength: 1, maxLength: 6 })

type File = { mode: string; content: Buffer }
type Change = typeof change extends fc.Arbitrary<infer Value> ? Value : never

function put(tree: Map<string, File>, name: string, entry: File) {
  for (const other of tree.keys()) {
    if (other.startsWith(`${name}/`) || name.startsWith(`${other}/`)) tree.delete(other)
  }
  tree.set(name, entry)
}

function perform(tree: Map<string, File>, { kind, pick, at, path, file, line }: Change) {
  const entries = [...tree]
  const [name, old] = entries[pick % entries.length] ?? []
  if (kind === 'write' || !old) return put(tree, path, file)
  const cut = at % (old.content.length + 1)
  const content = Buffer.concat([
    old.content.subarray(0, cut),
    Buffer.from(`${line}\n`),
    old.content.subarray(cut + 3),
  ])
  const isRegular = old.mode.startsWith('100')
  const edited = isRegular ? { ...old, content } : file
  if (kind === 'delete' || kind === 'rename') tree.delete(name)
  if (kind === 'edit') tree.set(name, edited)
  if (kind === 'rename' || kind === 'copy') put(tree, path, at % 2 ? old : edited)
  if (kind === 'mode' && isRegular)
    tree.set(name, { ...old, mode: old.mode === '100644' ? '100755' : '100644' })
  if (kind === 'swap') {
    const [otherName, other] = entries[at % entries.length]
    tree.set(name, other).set(otherName, old)
  }
}

/** Commits each tree on top of the last, and returns the commits. */
function commitTrees(repository: ScratchRepository, trees: Map<string, File>[], idLength: number) {
  const stream = trees.flatMap((tree, index) => [
    `commit refs/heads/main\nmark :${index + 1}\ncommitter D <d@example.com> 1 +0000\ndata 5\nStep\ndeleteall\n`,
    ...[...tree].flatMap(([name, { mode, content }]) =>
      mode === '160000'
        ? [`M ${mode} ${content.toString().repeat(idLength)} ${JSON.stringify(name)}\n`]
        : [`M ${mode} inline ${JSON.stringify(name)}\ndata ${content.length}\n`, content, '\n'],
    ),
    `\nget-mark :${index + 1}\n`,
  ])
  const input = Buffer.concat(stream.map((part) => Buffer.from(part)))
  return repository.bytes(['fast-import', '--quiet', '--force'], input).toString().trim().split('\n')
}

const WRITERS = [
  ['diff', '--binary'],
  ['diff', '--binary', '--find-copies-harder'],
  ['diff', '--binary', '--no-renames', '--no-prefix'],
  ['diff', '--binary', '-U0'],
  ['diff', '--binary', '-B', '--no-renames', '--stat'],
  ['-c', 'core.quotePath=false', 'diff', '--binary', '--src-prefix=old/', '--dst-prefix=new/'],
  ['format-patch', '--stdout'],
  ['format-patch', '--stdout', '--find-copies-harder', '--no-stat'],
]

const scale = Number(process.env.ACTGATE_TEST_SCALE ?? 1)

test.each([
  ['sha1', 40, 50],
  ['sha256', 64, 10],
] as const)(
  'a patch between two random %s trees gives the second tree and the paths that git names',
  { timeout: 120_000 * scale },
  async (objectFormat, idLength, runs) => {
    const repository = createRepository(null, { objectFormat })
    const start = fc.array(fc.tuple(path, file), { minLength: 1, maxLength: 8 })
    const history = fc.array(changes, { minLength: 1, maxLength: 3 })
    const property = fc.asyncProperty(
      start,
      history,
      fc.constantFrom(...WRITERS),
      async (files, steps, writer) => {
        const tree = new Map<string, File>()
        for (const [name, entry] of files) put(tree, name, entry)
        const trees = [new Map(tree)]
        for (const step of steps) {
          for (const each of step) perform(tree, each)
          trees.push(new Map(tree))
        }
        const commits = commitTrees(repository, trees, idLength)
        const range = `${commits[0]}..${commits.at(-1)}`
        const names = repository.bytes(['diff', '--name-only', '--no-renames', '-z', range]).toString()
        fc.pre(names !== '')

        const staged = await stageTree(repository, repository.bytes([...writer, range]), {
          parent: commits[0],
        })
        expect(staged.tree).toBe(repository.head(`${commits.at(-1)}^{tree}`))
        expect(staged.paths.toSorted()).toEqual(names.split('\0').slice(0, -1).sort())
        for (const shown of staged.files.filter((each) => each.patch?.includes('\n@@ '))) {
          expect(shown.patch).toContain((shown.newBlob ?? shown.oldBlob)?.slice(0, 7))
        }
      },
    )
    await fc.assert(property, { seed: 20_260_101, numRuns: runs * scale, endOnFailure: true })
  },
)
