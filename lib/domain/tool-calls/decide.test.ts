import { describe, expect, it } from 'vitest'
import { modeOf } from '../modes'
import { DEFAULT_POLICY } from '../policy'
import { applyRules } from '../rules/apply'
import { classifyCall } from './classify'
import { decideAtGate } from './decide'

const SCOPE = [
  'src/a.ts',
  'src/new/b.ts',
  'old/',
  'lib/*',
  'app/[id]/page.tsx',
  '.vscode/launch.json',
  'link',
]
const PLACES = { root: '/home/dev/shop', home: '/home/dev' }

/** The outcome in Act, with `SCOPE` approved. */
function outcome(call, { facts = [], places = PLACES } = {}) {
  const policy = DEFAULT_POLICY
  const classified = classifyCall(
    typeof call === 'string' ? { tool: 'Bash', kind: 'shell', command: call } : call,
    places,
  )
  const act = { id: 'act', revision: 1, files: SCOPE, expiresAt: new Date(1) }
  const known = new Map(facts.map((fact) => [fact.path, fact]))
  const decision = decideAtGate(
    {
      call: classified,
      attempt: { operation: 'Bash' },
      namedPaths: [],
      places,
      facts: known,
      canInspect: false,
    },
    applyRules(classified, { rules: [], modeId: 'implementation', inAct: true }),
    { modeId: 'implementation', policy, policyVersion: 1, needsTemplate: false },
    { runId: 'run', mode: modeOf('implementation'), act, policy, policyVersion: 1, now: new Date(0) },
  )
  return decision.code ?? decision.decision
}

describe('by the text of paths', () => {
  it.each([
    'mkdir -p src/new .vscode && touch src/new/b.ts',
    'mv src/a.ts src/new/b.ts',
    'cp /etc/b.ts src/new',
    'cp docs/*.md old/',
    'rm -rf old old/*.bak',
    'touch app/[id]/page.tsx',
    'touch ../shop/src/a.ts ~/shop/src/a.ts',
    'npm test > /tmp/log; cp README.md /tmp',
  ])('allows %s', (command) => {
    expect(outcome(command)).toBe('allow')
  })

  it.each([
    'mkdir docs',
    'mv src/a.ts src/c.ts',
    'mv src/c.ts old/',
    'cp c.ts src/new/',
    'rm -r src',
    'rm src/*.ts',
    'touch ../other/a',
    'touch /home/dev/shop2/src/a.ts',
    'touch ~/.bashrc',
    'touch /tmp/../etc/a',
    'rm -r /tmp',
  ])('refuses %s', (command) => {
    expect(outcome(command)).toBe('scope_violation')
  })

  it('does not take the surroundings of a repository or a home in /tmp for scratch space', () => {
    const places = { root: '/tmp/code/shop', home: '/tmp/home' }
    for (const command of [
      'touch ../a',
      'touch ../../a',
      'touch /tmp/code/a',
      'touch ~/.bashrc',
      'rm -r /tmp/*',
    ]) {
      expect(outcome(command, { places }), command).toBe('scope_violation')
    }
    expect(outcome('touch /tmp/a', { places })).toBe('allow')
  })

  it('reads Windows paths', () => {
    const write = (path) =>
      outcome({ tool: 'Edit', kind: 'write', paths: [path] }, { places: { root: 'C:\\dev\\shop' } })
    expect(['c:\\dev\\shop\\src\\a.ts', 'src\\a.ts', 'D:\\src\\a.ts'].map(write)).toEqual([
      'allow',
      'allow',
      'scope_violation',
    ])
  })
})

it.each([
  ['touch dist/a', { path: 'dist/a', resolved: 'dist/a', ignored: true }, 'allow'],
  ['touch .mcp.json', { path: '.mcp.json', resolved: '.mcp.json', ignored: true }, 'protected_path'],
  ['touch .mcp.json', { path: '.mcp.json', resolved: 'src/a.ts', link: '.mcp.json' }, 'protected_path'],
  ['touch link', { path: 'link', resolved: '/etc/hosts', link: 'link' }, 'scope_violation'],
  ['touch link', { path: 'link', resolved: '.git/config', link: 'link' }, 'protected_path'],
  ['rm link', { path: 'link', resolved: '/etc/hosts', link: 'link' }, 'allow'],
  ['touch /tmp/a', { path: '/tmp/a', resolved: 'README.md', link: '/tmp/a' }, 'scope_violation'],
  ['touch /srv/linked/src/a.ts', { path: '/srv/linked/src/a.ts', resolved: 'src/a.ts' }, 'allow'],
  ['rm -r lib/a', { path: 'lib/a', resolved: 'lib/a', folder: false }, 'allow'],
  ['rm -r lib/a', { path: 'lib/a', resolved: 'lib/a', folder: true }, 'scope_violation'],
  ['cp c.ts lib/a', { path: 'lib/a', resolved: 'lib/a', folder: true }, 'scope_violation'],
  ['rm src/*.ts', { path: 'src/*.ts', matches: [{ path: 'src/a.ts', resolved: 'src/a.ts' }] }, 'allow'],
  ['rm -f src/*.bak', { path: 'src/*.bak', matches: [] }, 'allow'],
  ['touch src/*.bak', { path: 'src/*.bak', matches: [] }, 'scope_violation'],
  ['cp x/* lib/', { path: 'x/*', matches: [{ path: 'x/opencode.json' }] }, 'protected_path'],
  ['touch link', { path: 'link', resolved: '/home/dev/.config/actgate/a', link: 'link' }, 'scope_violation'],
  [
    'touch .claude/worktrees/a/src/a.ts',
    { path: '.claude/worktrees/a/src/a.ts', resolved: 'src/a.ts' },
    'allow',
  ],
])('with facts, %s given %j: %s', (command, fact, expected) => {
  expect(outcome(command, { facts: [fact] })).toBe(expected)
})
