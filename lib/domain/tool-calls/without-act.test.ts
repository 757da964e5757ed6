import { readFileSync } from 'node:fs'
import { afterAll, describe, expect, it } from 'vitest'
import { decisionFor, inspectedDecisionFor, outcomeOf } from '@/tests/support/decision'
import { createRepository } from '@/tests/support/git'
import { removeScratchFolders } from '@/tests/support/scratch'

afterAll(removeScratchFolders)

const inPlan = (command, options = {}) => outcomeOf(command, { canSandbox: true, ...options })
const lines = (text) => text.trim().split(/\n\s*/)
const rule = (effect, pattern) => ({ kind: 'command', effect, pattern, modes: null })

describe('a caller that has a sandbox', () => {
  it.each(
    lines(`
      pytest -q
      cd web && npm test 2>&1 | tail -20
      python3 -c 'print(1)'
      ./bin/shop --help
      npm test > /tmp/log; tail /tmp/log
      mkdir -p /tmp/try && cd /tmp/try && git init -q && git commit --allow-empty -m a
      npx prettier --check .
      git apply --check fix.patch && make
      curl -X POST https://example.com
    `),
  )('is told to use it for %s', (command) => {
    expect(inPlan(command)).toBe('sandbox')
    expect(inPlan(command, { mode: 'debug' })).toBe('sandbox')
    expect(outcomeOf(command)).toBe('act_required')
  })

  it.each([
    ['git log | head', 'allow'],
    ['echo x > a', 'act_required'],
    ['npm test > out.log', 'act_required'],
    ['git commit -am x', 'act_required'],
    ['git stash && npm test', 'act_required'],
    ['find . -name a -delete', 'act_required'],
    ['git ls-files | xargs sed -i s/a/b/', 'act_required'],
    ['cd ../other && git commit -am x', 'act_required'],
    ['mv /tmp/a /tmp/a.$(date +%s); make > /tmp/a', 'act_required'],
    ['perl report.pl -i data.txt', 'sandbox'],
    ['git push origin fix', 'act_required'],
    ['npm publish', 'needs_approval'],
    ['make; rm -rf ~/Letters', 'act_required'],
    ['node a.js ~/.config/actgate/connections.json', 'protected_path'],
  ])('gets for %s: %s', (command, expected) => expect(inPlan(command)).toBe(expected))

  it('does not use it where a rule, a person or an Act decides', () => {
    expect(inPlan('make', { rules: [rule('never', 'make')] })).toBe('blocked_command')
    expect(inPlan('make', { rules: [rule('always', 'make')] })).toBe('allow')
    expect(inPlan('make', { allowed: true })).toBe('allow')
    expect(inPlan('make', { scope: ['a'] })).toBe('allow')
    expect(inPlan('make', { scope: [], mode: 'test' })).toBe('sandbox')
  })

  it('is told to run a fetch apart from its tests', () => {
    expect(decisionFor('git fetch && npm test', { canSandbox: true }).reason).toMatch(
      /`git fetch`.*call of its own/,
    )
  })

  it('hears which outputs to keep', () => {
    expect(decisionFor('rm -f /tmp/a; make > /tmp/a 2> /tmp/b', { canSandbox: true }).keep).toEqual([
      { path: '/tmp/a', removes: true },
      { path: '/tmp/b', removes: false },
    ])
  })

  it('is refused none of the corpora’s reads', () => {
    const reads = ['commands', 'more-commands', 'unusual-reads']
      .flatMap((name) => readFileSync(`lib/domain/shell/fixtures/${name}.jsonl`, 'utf8').trim().split('\n'))
      .map((line) => JSON.parse(line))
      .filter((each) => each.expect === 'read')
    expect(reads.length).toBeGreaterThan(500)
    expect(
      reads.map(({ command }) => command).filter((command) => !/^(allow|sandbox)$/.test(inPlan(command))),
    ).toEqual([])
  })
})

describe('what changes no file', () => {
  const repository = createRepository({ 'a.txt': 'a', '.gitignore': 'trees/\n' })
  repository.git('branch', 'behind')
  repository.commit({ 'a.txt': 'b' })
  repository.git('branch', 'level')
  repository.git('remote', 'add', 'origin', '../remote.git')
  const outcome = async (command, options = {}, root = repository.path) => {
    const decision = await inspectedDecisionFor(command, { places: { root }, canSandbox: true, ...options })
    return decision.code ?? decision.decision
  }

  it.each(
    lines(`
      git fetch
      git fetch --all --prune && git log origin/main -1
      git fetch origin main:refs/remotes/origin/main
      git remote update
      git fetch origin "$(git branch --show-current)"
      echo x > /tmp/actgate-note
      mkdir -p /tmp/actgate-a && cp a.txt /tmp/actgate-a/
    `),
  )('passes in every mode: %s', async (command) => {
    expect([await outcome(command), await outcome(command, { mode: 'debug' })]).toEqual(['allow', 'allow'])
  })

  it.each([
    ...lines(`
      git switch -c fix
      git checkout -b fix HEAD
      git branch fix && git checkout fix
      git switch level
      git checkout -b fix main
      git worktree add .worktrees/fix -b fix
      git worktree add trees/old behind
    `),
    { tool: 'EnterWorktree', kind: 'other' },
  ])('passes in implementation only: %j', async (call) => {
    const canSandbox = typeof call === 'string'
    expect(await outcome(call, { canSandbox })).toBe('allow')
    expect(await outcome(call, { canSandbox, mode: 'debug' })).toBe('mode_violation')
  })

  it.each(
    lines(`
      git fetch origin main:main
      git fetch --upload-pack=./a origin
      git -c remote.origin.fetch=+refs/heads/*:refs/heads/* fetch
      git pull
      git switch behind
      git checkout -b fix behind
      git checkout -b behind 2>/dev/null || git checkout behind
      git checkout a.txt
      git checkout -B level
      git branch -D level
      git worktree add src/tree
      git worktree add .claude/settings
      mv a.txt /tmp/actgate-a
      ln -s "$PWD/a.txt" /tmp/actgate-link && echo x > /tmp/actgate-link
    `),
  )('does not include %s', async (command) => {
    expect(await outcome(command, { canSandbox: false })).toBe('act_required')
    expect(await outcome(command)).not.toBe('allow')
  })

  it('does not include a fetch in a mirror', async () => {
    const mirror = createRepository({ 'a.txt': 'a' })
    mirror.git('remote', 'add', '--mirror=fetch', 'origin', '../remote.git')
    expect(await outcome('git fetch', {}, mirror.path)).toBe('act_required')
  })
})
