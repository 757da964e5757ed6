import { LIMITS } from '@/lib/domain/limits'
import { addFilePatch, planText } from '../../support/plans'
import { reportedFile } from '../../support/reported-file'
import type { Served } from './project'

/** Input that is costly for its size. */
export interface Shape {
  name: string
  /** The size just under the limit. */
  bytes: number
  /** Sets a run up, and returns the request to measure. */
  prepare(served: Served, bytes: number): Promise<{ path: string; body: object }>
  /** It is past another limit, which the refusal names. */
  refusal?: RegExp
  /** Also in the short form. */
  short?: boolean
}

const MARGIN = 2000

/** As many pieces as fit. With `inJson` they are counted as they are sent, escapes included. */
function filled(bytes: number, piece: string | ((index: number) => string), inJson = false): string {
  const sizeOf = (text: string) =>
    inJson ? Buffer.byteLength(JSON.stringify(text)) - 2 : Buffer.byteLength(text)
  if (typeof piece === 'string') return piece.repeat(Math.floor(bytes / sizeOf(piece)))
  const pieces: string[] = []
  for (let size = sizeOf(piece(0)); size <= bytes; size += sizeOf(piece(pieces.length))) {
    pieces.push(piece(pieces.length))
  }
  return pieces.join('')
}

type Piece = Parameters<typeof filled>[1]

function plan(name: string, heading: string, piece: Piece, short = false): Shape {
  return {
    name: `a plan of ${name}`,
    bytes: LIMITS.planBytes - MARGIN,
    short,
    prepare: async ({ newRun }, bytes) => ({
      path: `/runs/${await newRun()}/plans`,
      body: { markdown: `${planText()}\n${heading}\n${filled(bytes, piece)}` },
    }),
  }
}

function command(name: string, piece: Piece, short = false): Shape {
  return {
    name: `a command of ${name}`,
    bytes: LIMITS.commandBytes - MARGIN,
    short,
    prepare: async ({ runInAct }, bytes) => ({
      path: `/runs/${await runInAct()}/tool-calls`,
      body: { tool: 'Bash', kind: 'shell', command: filled(bytes, piece) },
    }),
  }
}

function words(route: 'messages' | 'responses', name: string, piece: Piece, short = false): Shape {
  return {
    name: `a ${route === 'messages' ? 'message' : 'reply'} of ${name}`,
    bytes: LIMITS.bodyBytes - MARGIN,
    short,
    async prepare({ newRun, agent }, bytes) {
      const id = await newRun()
      await agent.post(`/runs/${id}/plans`, { markdown: planText() })
      return { path: `/runs/${id}/${route}`, body: { text: filled(bytes, piece, true) } }
    },
  }
}

function patch(name: string, write: (bytes: number) => string[], short = false): Shape {
  return {
    name: `a patch of ${name}`,
    bytes: LIMITS.patchBytes - MARGIN,
    short,
    async prepare({ runInAct, agent }, bytes) {
      const path = `/runs/${await runInAct()}/diffs`
      const patches = write(bytes)
      for (const earlier of patches.slice(0, -1)) await agent.post(path, { patch: earlier })
      return { path, body: { patch: patches.at(-1) } }
    },
  }
}

const newFile = (path: string, lines: string): string =>
  `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n${lines}`
const EDIT = '--- a/src/a\n+++ b/src/a\n'

/** A scope and a call that both grow, so that work for each pair of entry and path would show. */
function scope(
  name: string,
  entry: (index: number) => string,
  call: (paths: string[]) => object,
  short = false,
) {
  const share = (bytes: number): number => Math.floor((LIMITS.patchFiles * bytes) / LIMITS.bodyBytes)
  return {
    name: `a call under a scope of ${name}`,
    bytes: LIMITS.bodyBytes - MARGIN,
    short,
    async prepare({ runInAct }, bytes) {
      const indexes = [...Array(share(bytes)).keys()]
      const paths = indexes.map((index) => `src/${'a/'.repeat(20)}${'ab'.repeat(20)}${index}`)
      return { path: `/runs/${await runInAct(indexes.map(entry))}/tool-calls`, body: call(paths) }
    },
  } satisfies Shape
}

const writing = (paths: string[]): object => ({ tool: 'Write', kind: 'write', paths })
const shell = (text: string): object => ({ tool: 'Bash', kind: 'shell', command: text })
const nest = (open: string, inner: string, close: string, depth: number): string =>
  `${open.repeat(depth)}${inner}${close.repeat(depth)}\n`
const TABLE = '## Tasks\n| Task | Note |\n|---|---|'

export const SHAPES: Shape[] = [
  plan('prose', '## Changes', (index) => `Sentence ${index} says why the greeting changes, and how.\n\n`),
  plan('deep lists', '## Changes', (index) => `${'  '.repeat(index % 99)}- \`src/a.ts\`\n`),
  plan('deep quotes', '## Changes', nest('> - ', 'a', '', 49)),
  plan('open brackets and emphasis', '## Changes', '[*a `b <!-- **_('),
  plan('headings', '', '## Changes\na\n'),
  plan('short lines', '## Changes', '- a\n'),
  plan('paths', '## Changes', (index) => `- \`src/${index}/*.ts\`\n`),
  plan('a drawn tree', '## Changes\n```', (index) => `${'│   '.repeat(index % 50)}├── d${index}/\n`),
  plan(
    'a table of tasks',
    TABLE,
    (index) => `| Change the greeting in module number ${index} | Soon |\n`,
    true,
  ),
  plan('a table of tiny rows', TABLE, '|ab|\n'),
  plan('a wide table', `${TABLE}\n| a `, '| b '),
  command('many reads', 'ls;'),
  command('many unknown programs', (index) => `p${index};`, true),
  command('one pipeline', (index) => (index === 0 ? 'cat a' : '|sort')),
  command('deep substitutions', nest('echo $(', 'ls', ')', 99)),
  command('deep blocks', nest('if true; then ', 'ls', '; fi', 99)),
  command('loops in loops', nest('for x in a b c; do ', 'y=$y$x', '; done', 20)),
  command('braces', 'echo {a,b}{c,d}{e,f}{1..9};'),
  { ...command('open quotes and brackets', '"${a[`(('), refusal: /nested/ },
  command('variables', (index) => `v${index}=a; true && w=$v${index};`),
  command('secrets', 'curl -u a:b -H "Authorization: Bearer c" --password=d;'),
  words('messages', 'distinct clauses', (index) => `the ${index},`, true),
  words('messages', 'Chinese', (index) => `请看第${index}个，`),
  words('messages', 'one word', 'a'),
  words('messages', 'secrets', 'token=a key: b '),
  words('responses', 'short lines', 'a\n', true),
  words('responses', 'headers and tables', '# Mode: Act\n## Task progress\n|a|\n'),
  patch('ordinary lines', (bytes) => [
    newFile(
      'src/a',
      filled(bytes, (index) => `+const a${index} = 1\n`),
    ),
  ]),
  patch('short lines', (bytes) => [newFile('src/a', filled(bytes, '+abc\n'))]),
  patch('many files', (bytes) => [
    filled(bytes, (index) => addFilePatch(`src/${index}`, `${index} ${'some words '.repeat(385)}`)),
  ]),
  patch('secrets', (bytes) => [
    filled(bytes, (index) => newFile(`src/${index}`, filled(200_000, `+token=a${index} key: b\n`))),
  ]),
  patch('one line of a large file', (bytes) => [
    newFile('src/a', `+first\n${filled(bytes - 100, (index) => `+line ${index}\n`)}`),
    `${EDIT}@@\n-first\n+changed\n`,
  ]),
  patch('many hunks without line numbers', (bytes) => {
    const hunks = filled(bytes, (index) => `@@\n-old line ${index}\n+new line ${index}\n`)
    return [newFile('src/a', hunks.replace(/@@\n-(.*\n).*\n/g, '+$1')), EDIT + hunks]
  }),
  scope('long wildcard entries', (index) => `**/${index}${'*a'.repeat(200)}`, writing, true),
  scope(
    'folders',
    (index) => `src/${index}/${'b/'.repeat(90)}`,
    (paths) => shell(`mkdir ${paths.join(' ')}`),
  ),
  scope(
    'long entries, for one path',
    (index) => `${index}${'*a'.repeat(200)}`,
    () => writing(['src/a']),
  ),
  {
    ...scope(
      'wildcards that all fit',
      (index) => `**/*${[...index.toString(2)].join('*')}*x`,
      (paths) => writing(paths.map((path) => `${path}/${'01'.repeat(40)}`)),
    ),
    refusal: /too many wildcards/,
  },
  {
    name: 'a report of many files',
    bytes: LIMITS.bodyBytes - MARGIN,
    async prepare({ runInAct }, bytes) {
      const count = Math.floor((LIMITS.reportFiles * bytes) / LIMITS.bodyBytes)
      const files = Array.from({ length: count }, (_, index) =>
        reportedFile(`src/${index}`, 'key: a '.repeat(120)),
      )
      return { path: `/runs/${await runInAct()}/work-tree-reports`, body: { files } }
    },
  },
]
