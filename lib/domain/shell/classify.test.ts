import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { generateCommands, shellCommand } from '@/tests/support/shell-commands'
import { classifyCommand } from './classify'

const effectOf = (command: string) => classifyCommand(command).effect
const pathsOf = (command: string, cwd?: string) =>
  classifyCommand(command, { cwd }).writes.map(({ path }) => path)

function readCases(name: string) {
  const text = readFileSync(new URL(`./fixtures/${name}`, import.meta.url), 'utf8')
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}

describe.each(['commands.jsonl', 'more-commands.jsonl'])('the labelled %s', (name) => {
  const cases = readCases(name)
  const labelled = (label: string) =>
    cases
      .filter(
        (each) => each.expect === label && !['interpreter-read', 'check-or-list-mode'].includes(each.kind),
      )
      .map((each) => each.command)

  it('pass no write as a read', () => {
    expect(labelled('write').length).toBeGreaterThan(90)
    expect(labelled('write').filter((command) => effectOf(command) === 'read')).toEqual([])
  })

  it('pass every read, also with a BOM and CRLF', () => {
    const reads = labelled('read')
    const windows = reads
      .filter((each) => !each.includes('\\\n'))
      .map((each) => `${each}\n`.replaceAll('\n', '\r\n'))
    expect(reads.length).toBeGreaterThan(80)
    expect([...reads, ...windows].filter((command) => effectOf(command) !== 'read')).toEqual([])
  })
})

it('passes reads with rare flags and pipelines, but for those that hand a program unseen text', () => {
  const refused = readCases('unusual-reads.jsonl').filter(({ command }) => effectOf(command) !== 'read')
  expect(refused.map(({ command }) => command)).toEqual([
    'rg "$(head -1 data/names.txt)" data',
    "find . -type f | sed 's|^\\./||' | xargs file | head",
    `awk '{print $2 | "sort -u"}' logs/app.log`,
  ])
})

describe('written paths', () => {
  it.each([
    ['cd src; cd lib && touch a', ['src/lib/a']],
    ['(cd src; touch a); touch b', ['src/a', 'b']],
    ['cd src || exit 1; touch ../a', ['src/../a']],
    ['cd "$(git rev-parse --show-toplevel)" && touch "$PWD/a"', ['a']],
    ['cd /tmp && touch a ~/b "$HOME/c" "~"', ['/tmp/a', '~/b', '~/c', '/tmp/~']],
    ['for f in a b; do echo > "$f.txt"; done', ['a.txt', 'b.txt']],
    ['save() { date > "$1"; }; save a', ['a']],
    ['files="a b"; rm $files', ['a', 'b']],
    ['make 2> a | tee b', ['a', 'b']],
    ["perl -pi -e 's/a/b/' a", ['a']],
    ['sudo rm a', ['a']],
    ['echo a \\\r\nrm b', ['b']],
  ])('of %s', (command, paths) => {
    expect(pathsOf(command)).toEqual(paths)
  })

  it('start from the folder of the call', () => {
    expect(pathsOf('touch a "$(git rev-parse --show-toplevel)/b"', 'src')).toEqual(['src/a', 'b'])
  })

  it.each(['cd "$x"; touch a', 'test -d a && cd a; touch b', 'if x; then f=a; else f=b; fi; touch $f'])(
    'are not guessed in %s',
    (command) => {
      expect(classifyCommand(command)).toMatchObject({ effect: 'unknown', writes: [] })
    },
  )

  it('say what they are', () => {
    expect(classifyCommand('mkdir a; rm -r b; rm "[c]"/*.ts; cp d e/').writes).toMatchObject([
      { path: 'a', kind: 'folder', glob: false },
      { path: 'b', kind: 'tree', unlinks: true },
      { path: '\\[c\\]/*.ts', kind: 'file', glob: true },
      { path: 'e/', kind: 'file', source: { path: 'd' }, intoFolder: true },
    ])
  })
})

it.each([
  'PATH=.:$PATH; ls',
  'LD_PRELOAD=./x.so cat a',
  'PAGER=./x git log',
  'export GIT_DIR=x',
  'for PATH in .; do ls; done',
  './ls',
  'ls $(echo "a)',
  'if ls; then',
  'ls \uFDD3',
])('%j is of unknown effect', (command) => {
  expect(effectOf(command)).toBe('unknown')
})

describe('self-approval', () => {
  const surroundings = { root: '/srv/actgate', home: '/home/dev', dataFolder: '/var/lib/gate' }

  it.each([
    'actgate admin token add',
    'npx -y actgate@latest connect codex',
    'pnpm exec actgate disconnect codex',
    'npm exec actgate -- admin',
    'node node_modules/actgate/dist/cli.js admin',
    'sudo env A=1 ./node_modules/.bin/actgate hook codex',
    'bash -c "actgate ad\'\'min"',
    'echo actgate admin | sh',
    'a=admin; actgate $a',
    'echo admin | xargs actgate',
    'npx -c "actgate admin"',
    '$(which actgate) admin',
    `python3 -c "import subprocess; subprocess.run(['actgate', 'admin'])"`,
    'actgate admin "unclosed',
    'cat ~/.config/actgate/credentials.json',
    'cd ~/.config && ls actgate',
    'cat ~/.con*/act*/*',
    'wc < "${XDG_DATA_HOME:-$HOME/.local/share}/actgate/actgate.db"',
    'ls "/Users/dev/Library/Application Support/actgate"',
    "type 'C:\\Users\\dev\\AppData\\Local\\actgate\\actgate.db'",
    'sqlite3 ../../var/lib/gate/actgate.db',
    `node -e "fs.readFileSync('/var/lib/gate/key')"`,
    `python3 -c "open('/home/dev/.config/actgate/a')"`,
    'curl -H "Authorization: Bearer $ACTGATE_TOKEN" localhost',
    'ls ${ACTGATE_DATA}',
    'printenv ACTGATE_TOKEN',
    'env | grep ACTGATE_TOKEN',
    "jq -n 'env.ACTGATE_TOKEN'",
    `awk 'BEGIN { print ENVIRON["ACTGATE_TOKEN"] }'`,
  ])('is found in %s', (command) => {
    expect(classifyCommand(command, surroundings).selfApproval).not.toBeNull()
  })

  it.each([
    'grep -r "actgate admin" docs',
    'grep -rn ACTGATE_TOKEN .',
    "echo '$ACTGATE_TOKEN' actgate admin",
    'git commit -m "Document actgate admin and ~/.config/actgate"',
    "cat > docs/a.md <<'EOF'\nRun actgate admin, with $ACTGATE_DATA set.\nEOF",
    'cd ~/code/actgate && ls admin */* && npm test',
    'cat /srv/actgate/cli/admin.ts /var/lib/gateway/a',
    'npx vitest run -t "actgate connect"',
    'actgate check --base "$base"',
  ])('is not found in %s', (command) => {
    expect(classifyCommand(command, surroundings).selfApproval).toBeNull()
  })

  it('leaves a repository inside the data folder readable', () => {
    const inside = { root: '/data/demo', dataFolder: '/data' }
    expect(classifyCommand('cat a', inside).selfApproval).toBeNull()
    expect(classifyCommand('cat ../actgate.db', inside).selfApproval).not.toBeNull()
  })
})

describe('limits', () => {
  const nest = (open: string, close: string, depth: number) => `${open.repeat(depth)}ls${close.repeat(depth)}`
  const NESTINGS = [
    ['( ', ' )'],
    ['echo $(', ')'],
    ['{ ', '; }'],
    ['if :; then ', '; fi'],
    ['cat <(', ')'],
    ['env ', ''],
  ]

  it.each(NESTINGS)('follow %s 100 deep and refuse more', (open, close) => {
    expect(effectOf(nest(open, close, 100))).toBe('read')
    for (const depth of [101, 300]) expect(() => effectOf(nest(open, close, depth))).toThrow('100 deep')
  })

  it('count bytes, not characters', () => {
    expect(effectOf(`echo ${'a'.repeat(1024 * 1024 - 5)}`)).toBe('read')
    expect(() => effectOf(`echo ${'字'.repeat(400_000)}`)).toThrow('1 MiB')
  })

  it('do not take a long chain for a deep one', () => {
    expect(effectOf(`${'ls -l && '.repeat(3000)}echo $((${'1 + '.repeat(3000)}1))`)).toBe('read')
  })

  it.each([
    ['variables', `x=ab;${'x=$x$x;'.repeat(60)}`],
    ['braces', `echo ${'{a,b}'.repeat(60)}`],
    [
      'functions',
      `f0() { ls; };${Array.from({ length: 60 }, (_, n) => `f${n + 1}() { f${n}; f${n}; };`).join('')} f60`,
    ],
  ])('give up on %s that double', (_name, command) => {
    expect(effectOf(command)).toBe('unknown')
  })
})

describe('on generated input', () => {
  const SHARDS = [
    ...'\'"`\\(){}[]<>|&;#$*~!\n\r\0 ',
    '$(',
    '${',
    '$((',
    '<<E\n',
    '\nE\n',
    '[[ ',
    'case ',
    'do ',
    'x=',
  ]

  it('never crashes, however a command is damaged', () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...SHARDS)), { maxLength: 6 })
    fc.assert(
      fc.property(shellCommand, damage, (command, cuts) => {
        const damaged = cuts.reduce((text, [at, shard]) => {
          const position = at % (text.length + 1)
          return text.slice(0, position) + shard + text.slice(position)
        }, command)
        expect(['read', 'write', 'unknown']).toContain(effectOf(damaged))
      }),
      { seed: 1, numRuns: 3000 },
    )
  })

  it('finds a write whatever stands beside it', () => {
    const commands = generateCommands(2, 500)
    expect(commands.filter((command) => effectOf(command) === 'read').length).toBeGreaterThan(100)
    for (const command of commands) expect(pathsOf(`${command}\ntouch made`), command).toContain('made')
  })
})
