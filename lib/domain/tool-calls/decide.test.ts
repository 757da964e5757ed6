import { describe, expect, it } from 'vitest'
import { CLIENT_FILES } from '@/clients'
import { outcomeOf } from '@/tests/support/decision'

const SCOPE = [
  'src/a.ts',
  'src/new/b.ts',
  'old/',
  'lib/*',
  'app/[id]/page.tsx',
  '.vscode/launch.json',
  'link',
]

/** The outcome in Act, with `SCOPE` approved. */
const outcome = (call, options = {}) => outcomeOf(call, { scope: SCOPE, ...options })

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
    'mv /tmp old/',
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
      'chmod -R 700 /tmp/*',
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
  ['touch .env', { path: '.env', resolved: '.env', ignored: true }, 'scope_violation'],
  ['touch .env', { path: '.env', resolved: '.env', ignored: true, disposable: true }, 'allow'],
  ['mkdir build', { path: 'build', resolved: 'build', ignored_as_folder: true, disposable: true }, 'allow'],
  [
    'touch build',
    { path: 'build', resolved: 'build', ignored_as_folder: true, disposable: true },
    'scope_violation',
  ],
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

describe('a glob that nobody has expanded', () => {
  const files = CLIENT_FILES.flatMap(({ hookSettings }) => hookSettings)
  it.each(files)('cannot reach %s', (path) => {
    const globs = [
      path.replace(/^(.{4})[^/]*/, '$1*'),
      path.replace(/.$/, '?'),
      `web/${path.replace(/^(..)(.)/, '$1[$2]')}`,
      path.toUpperCase().replace(/.$/, '*'),
    ]
    for (const glob of globs) expect(outcome(`rm -r ${glob}`, { scope: ['**'] }), glob).toBe('protected_path')
  })

  it('passes when it aims at nothing protected', () => {
    expect(outcome('rm *.json src/* .eslintrc* .github/workflows/*.yml', { scope: ['**'] })).toBe('allow')
  })
})
