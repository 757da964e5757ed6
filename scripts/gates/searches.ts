import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { BUILT_IN_MODES } from '@/lib/domain/modes'

interface Search {
  claim: string
  pattern: string
  folders: string[]
  /** The file of each line that must match, in order, and of no other. */
  expected: string[]
}

const SERVER = ['app', 'lib']
const GIT_WRITE = 'lib/infra/git/write.ts'

export const SEARCHES: Search[] = [
  {
    claim: 'One place resolves the mode',
    pattern: '[( ]resolveMode\\(',
    folders: SERVER,
    expected: ['lib/domain/modes.ts', 'lib/services/modes/table.ts'],
  },
  {
    claim: 'There is one gate, and only it makes a permit',
    pattern: 'function applyDiffOrRaise|issuedPermits\\.add|as Permit',
    folders: SERVER,
    expected: Array(3).fill('lib/domain/gate/gate.ts'),
  },
  {
    claim: 'One mode has diffs',
    pattern: 'allows(Diff|Commit|_diff|_commit): true',
    folders: [...SERVER, 'prisma'],
    expected: ['lib/domain/modes.ts'],
  },
  {
    claim: 'The gate and the executor name no mode',
    pattern: `['"](${Object.keys(BUILT_IN_MODES).join('|')})['"]`,
    folders: ['lib/domain/gate', 'lib/services/diffs', 'lib/infra/git'],
    expected: [],
  },
  {
    claim: 'Only two functions write to a repository, and each asserts its permit',
    pattern: "^ +assertPermit\\(|'(update-ref|commit|push|branch|merge|reset|checkout)',",
    folders: ['lib/infra', 'lib/services', 'lib/transport', 'app'],
    expected: Array(4).fill(GIT_WRITE),
  },
]

/** Gives the command, so that anyone can repeat it, and what it printed. */
export function runSearch({ pattern, folders, expected }: Search): string {
  const options = ['-rnE', '--exclude=*.test.ts', '--exclude-dir=generated', '--exclude-dir=fixtures']
  const { status, stdout, stderr } = spawnSync('grep', [...options, pattern, ...folders], {
    encoding: 'utf8',
  })
  const quoted = [...options, pattern].map((word) => (/^[\w=-]+$/.test(word) ? word : JSON.stringify(word)))
  const lines = (stdout ?? '').split('\n').filter(Boolean).sort()
  const transcript = [
    `$ grep ${[...quoted, ...folders].join(' ')}`,
    ...(lines.length > 0 ? lines : ['(no match)']),
  ]

  assert.ok(status === 0 || status === 1, `grep failed: ${stderr}`)
  const files = lines.map((line) => line.slice(0, line.indexOf(':')))
  const wanted = expected.length > 0 ? `matches in ${expected.join(', ')}` : 'no match'
  assert.ok(files.join() === expected.join(), `${transcript.join('\n')}\nExpected ${wanted}.`)
  return transcript.join('\n')
}
