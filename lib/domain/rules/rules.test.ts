import { describe, expect, it } from 'vitest'
import { classifyCall } from '../tool-calls/classify'
import { applyRules } from './apply'
import { proposeRule } from './propose'

const rule = (effect, pattern, more = {}) => ({ kind: 'command', effect, pattern, modes: null, ...more })

function outcome(rules, call, { modeId = 'implementation', inAct = false } = {}) {
  const classified = classifyCall(
    typeof call === 'string' ? { tool: 'Bash', kind: 'shell', command: call } : call,
    {},
  )
  const ruling = applyRules(classified, { rules, modeId, inAct })
  if (ruling.blockedBy) return 'blocked'
  return ruling.unknown.length + classified.writes.length > 0 ? 'gate' : 'allowed'
}

describe('an always rule', () => {
  it.each([
    ['pnpm --filter * test', 'pnpm --filter @shop/web test'],
    ['npm test *', 'npm test'],
    ['npm test *', 'cd web && CI=1 timeout 60 npm   "test" -- -t "$name" 2>&1 | tail'],
    ['npm run test:*', "bash -lc 'npm run test:unit'"],
    ['DATABASE_URL=* npm test', 'DATABASE_URL=x npm test'],
  ])('%s allows %s', (pattern, command) => {
    expect(outcome([rule('always', pattern)], command)).toBe('allowed')
  })

  it.each([
    ['pnpm --filter * test', 'pnpm --filter web exec rm -r test'],
    ['pnpm --filter * test', 'pnpm --filter * test'],
    ['npm test', 'npm test -- -u'],
    ['npm test *', 'npm test; make'],
    ['npm test *', 'npm test $(make)'],
    ['npm test *', 'npm test > a'],
    ['npm test *', 'env NODE_OPTIONS=-r./x npm test'],
    ['npm test *', 'PATH=.; npm test'],
    ["jest '*'", 'jest a'],
    ['*', 'git commit -m a'],
    ['*', './bin/git commit -m a'],
    ['*', 'rm a'],
    ['*', 'rm "$a"'],
    ['*', 'find . -delete'],
  ])('%s does not allow %s', (pattern, command) => {
    expect(outcome([rule('always', pattern)], command)).toBe('gate')
  })
})

describe('a never rule', () => {
  it.each([
    ['git push', '/usr/bin/git -C app push origin', 'blocked'],
    ['git push *', 'echo $(sudo git push)', 'blocked'],
    ['git push --force', 'git push origin main --force', 'blocked'],
    ['rm -rf *', 'ls | xargs rm -f -r', 'blocked'],
    ['cat *.env', 'cat a.txt prod.env', 'blocked'],
    ['terraform * destroy', 'terraform a b destroy', 'blocked'],
    ['git push', 'git log --grep push', 'allowed'],
    ['git push', 'git stash push', 'gate'],
    ['git push --force', 'git push', 'gate'],
  ])('%s on %s: %s', (pattern, command, expected) => {
    expect(outcome([rule('never', pattern)], command)).toBe(expected)
  })
})

it('the strictest match wins, in any order', () => {
  const rules = [
    rule('always', 'make *'),
    rule('after_act', 'make deploy *'),
    rule('never', 'make deploy prod'),
  ]
  for (const ordered of [rules, rules.toReversed()]) {
    expect(outcome(ordered, 'make check')).toBe('allowed')
    expect(outcome(ordered, 'make deploy')).toBe('gate')
    expect(outcome(ordered, 'make deploy', { inAct: true })).toBe('allowed')
    expect(outcome(ordered, 'make deploy prod', { inAct: true })).toBe('blocked')
  }
})

it('a rule with modes applies only in them', () => {
  const rules = [rule('always', 'make', { modes: ['test'] })]
  expect([outcome(rules, 'make', { modeId: 'test' }), outcome(rules, 'make')]).toEqual(['allowed', 'gate'])
})

it('a tool rule allows an unknown tool, but no shell or file tool', () => {
  const rules = [rule('always', '*', { kind: 'tool' })]
  expect(outcome(rules, { tool: 'mcp__linear__get_issue', kind: 'other' })).toBe('allowed')
  expect(outcome(rules, { tool: 'Write', kind: 'write', paths: ['a'] })).toBe('gate')
  expect(outcome(rules, 'make')).toBe('gate')
})

describe('a proposed rule', () => {
  it.each([
    ['cd web && timeout 60 npm test 2>&1 | tail', 'npm test'],
    [`pytest -k "it's a b" 'tests/*'`, `pytest -k 'it'"'"'s a b' 'tests/*'`],
    ['PYTHONPATH=src python3 -m pytest', 'PYTHONPATH=src python3 -m pytest'],
  ])('for %s is %s, and allows it', (command, pattern) => {
    const proposed = proposeRule({ tool: 'Bash', command })
    expect(proposed).toEqual(rule('always', pattern))
    expect(outcome([proposed], command)).toBe('allowed')
  })

  it.each([
    'ls',
    'git commit',
    'make > a',
    'make && npm test',
    'python3 - <<E\n1\nE',
    'make $x',
    'actgate admin',
    '"',
  ])('does not exist for %j', (command) => {
    expect(proposeRule({ tool: 'Bash', command })).toBeNull()
  })

  it('names an unknown tool, but never a file tool', () => {
    expect(proposeRule({ tool: 'mcp__db__query', paths: [] })).toEqual(
      rule('always', 'mcp__db__query', { kind: 'tool' }),
    )
    expect(proposeRule({ tool: 'Edit', paths: ['a'] })).toBeNull()
  })
})
