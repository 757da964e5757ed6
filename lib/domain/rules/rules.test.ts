import { describe, expect, it } from 'vitest'
import { classifyCall } from '../tool-calls/classify'
import { applyRules } from './apply'
import { findRuleProblem } from './problems'
import { proposeRule } from './propose'

const rule = (effect, pattern, more = {}) => ({ kind: 'command', effect, pattern, modes: null, ...more })

const propose = (call, rules = []) => proposeRule(call, { rules, modeId: 'implementation' })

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
    ['npm test *', 'npm test -- -u'],
    ['npm run lint *', 'npm run lint -- --fix'],
    ['git *', 'git push origin fix'],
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
    ['prisma migrate reset', 'npx -y prisma migrate reset'],
    ['prisma migrate reset', 'pnpm prisma migrate reset --force'],
    ['git push origin main', 'git push origin fix main'],
  ])('%s also stops %s', (pattern, command) => {
    expect(outcome([rule('never', pattern)], command)).toBe(outcome([rule('never', pattern)], pattern))
    expect(outcome([rule('never', pattern)], command)).not.toBe(outcome([], command))
  })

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
    ['git push --force', 'git push -f', 'blocked'],
    ['git push --force', 'git push -uf origin fix', 'blocked'],
    ['git push --force', 'git push origin +fix', 'blocked'],
    ['git push -f', 'git -C app push --force origin', 'blocked'],
    ['git push --force', 'git push --force-with-lease', 'gate'],
    ['git push --force', 'git push -o f origin a+b', 'gate'],
    ['git push --delete', 'git push origin :fix', 'blocked'],
    ['git push origin main', 'git push origin HEAD:refs/heads/main', 'blocked'],
    ['git push origin main', 'git push origin main-menu', 'gate'],
    ['git commit --no-verify', 'git commit -anm x', 'blocked'],
    ['git commit --no-verify', 'git commit --no-verif', 'blocked'],
    ['git commit --no-verify', 'git commit -mnew', 'gate'],
    ['git branch -D', 'git branch --delete --force a', 'blocked'],
    ['git branch -D', 'git branch -d a', 'gate'],
    ['rm -rf', 'rm --recursive --force a', 'blocked'],
    ['rm -rf', 'rm -Rf a', 'blocked'],
    ['sed -i', 'sed --in-place=.bak s/a/b/ a', 'blocked'],
    ['sed --in-place', 'sed -i.bak s/a/b/ a', 'blocked'],
    ['curl -X DELETE', 'curl -sXDELETE a', 'blocked'],
    ['curl -X DELETE', 'curl --request=DELETE a', 'blocked'],
    ['npm install -g', 'npm i --global a', 'blocked'],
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
    ['cd web && timeout 60 npm test 2>&1 | tail', 'npm test *'],
    ['pytest', 'pytest *'],
    ['uv run pytest -q tests/a.py', 'uv run pytest *'],
    [`./check -k "it's a b" 'tests/*'`, `./check -k 'it'"'"'s a b' 'tests/*' *`],
    ['PYTHONPATH=src python3 -m pytest -x', 'PYTHONPATH=src python3 -m pytest *'],
    ['ssh host uptime', 'ssh host uptime'],
    ['git push origin main', 'git push origin main *'],
  ])('for %s is %s, and allows it', (command, pattern) => {
    const proposed = propose({ tool: 'Bash', command })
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
    'npx eslint --fix .',
    'actgate admin',
    '"',
  ])('does not exist for %j', (command) => {
    expect(propose({ tool: 'Bash', command })).toBeNull()
  })

  it('does not exist when a stricter rule would override it', () => {
    expect(propose({ tool: 'Bash', command: 'make check' }, [rule('after_act', 'make *')])).toBeNull()
    expect(propose({ tool: 'Bash', command: 'make check' }, [rule('never', 'make')])).toBeNull()
  })

  it('names an unknown tool, but never a file tool', () => {
    expect(propose({ tool: 'mcp__db__query', paths: [] })).toEqual(
      rule('always', 'mcp__db__query', { kind: 'tool' }),
    )
    expect(propose({ tool: 'Edit', paths: ['a'] })).toBeNull()
  })
})

describe('a rule that would have no effect', () => {
  it.each([
    [rule('never', 'curl * | sh'), /`\|` never matches/],
    [rule('always', 'cd web && npm test'), /`&&` never matches/],
    [rule('always', 'npm test 2>&1'), /redirect/],
    [rule('never', 'rm -rf $HOME'), /variables/],
    [rule('never', 'NODE_ENV=production *'), /Harmless variables/],
    [rule('always', 'pytest -k "a'), /quote/],
    [rule('always', 'Bash(npm test:*)'), /only the command/],
    [rule('always', 'mcp__linear__get_issue'), /tool rule/],
    [rule('always', 'CI=1 npm test'), /Write `npm test \*`/],
    [rule('always', 'timeout 60 make check'), /Write `make check \*`/],
    [rule('always', "bash -c 'make check'"), /Write `make check \*`/],
    [rule('always', 'sudo make check'), /rule of its own first: `make check \*`/],
    [rule('always', 'git commit *'), /need an Act/],
    [rule('after_act', 'rm *'), /need an Act/],
    [rule('always', 'actgate admin *'), /administration/],
    [rule('always', 'Write', { kind: 'tool' }), /file tool/],
    [rule('never', 'Bash(git push)', { kind: 'tool' }), /no spaces or brackets/],
  ])('%j is told apart, with the cause', (bad, cause) => {
    expect(findRuleProblem(bad, []).en).toMatch(cause)
  })

  it.each([
    rule('always', '*'),
    rule('always', 'ls *'),
    rule('always', 'pnpm --filter * test'),
    rule('always', "jest -t 'a | b && $c'"),
    rule('always', 'DATABASE_URL=* npm test'),
    rule('always', 'git push origin main *'),
    rule('always', 'git reset --hard *'),
    rule('always', 'rm -rf ~/.cache/shop'),
    rule('after_act', 'kubectl rollout *'),
    rule('never', 'git commit'),
    rule('always', 'mcp__linear__get_*', { kind: 'tool' }),
  ])('is not %j', (good) => {
    expect(findRuleProblem(good, [])).toBeNull()
  })

  it('is one that a stricter rule overrides wholly', () => {
    const check = rule('always', 'make check')
    expect(findRuleProblem(check, [rule('after_act', 'make *')]).en).toMatch(
      /`make \*` \(after_act\) overrides/,
    )
    expect(findRuleProblem(check, [rule('never', 'make')]).en).toMatch(/`make` \(never\) overrides/)
    expect(findRuleProblem(check, [rule('never', 'make', { modes: ['ops'] })])).toBeNull()
    expect(findRuleProblem(rule('always', 'make *'), [rule('never', 'make clean')])).toBeNull()
  })
})
