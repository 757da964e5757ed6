import { describe, expect, it } from 'vitest'
import { database } from '@/lib/infra/database/client'
import { planText } from '../support/plans'
import { person, workspace } from './support/workspace'

const admin = await person('admin')
const PUSH = 'git push origin main'
const rule = (effect, pattern) => ({ kind: 'command', effect, pattern, modes: null })

async function gated({ inAct = true, mode = undefined, policy = {} } = {}) {
  const space = await workspace({ policy, withRepository: false })
  const { agent, reviewer } = space
  const id = inAct ? await space.acting({ files: ['src/a.ts'], mode }) : await space.started(mode)
  const ask = (fields) => agent('createRequest', { id, reason: 'The fix is ready.', ...fields })
  const answer = (request, allow, more = {}, by = reviewer) =>
    by('answerRequest', { id, request: request.id, allow, ...more })
  async function outcome(call, more = {}) {
    const fields = typeof call === 'string' ? { tool: 'Bash', kind: 'shell', command: call } : call
    const { code, decision } = await agent('checkToolCall', { id, ...fields, ...more })
    return code ?? decision
  }
  const allow = async (fields, how = 'once') => answer(await ask(fields), how)
  return { ...space, id, ask, answer, allow, outcome, run: () => agent('getRun', { id }) }
}

describe('a request', () => {
  it('waits in the inbox while the Act goes on, and `once` permits that command one time', async () => {
    const { ask, answer, outcome, run, reviewer, tape, id } = await gated()
    expect(await outcome(PUSH, { cwd: 'src', root: '/repo' })).toBe('needs_approval')
    const request = await ask({ command: ` ${PUSH}\r\n` })
    expect(await run()).toMatchObject({ phase: 'act', waiting_for: 'request' })
    const inbox = await reviewer('getInbox', {})
    expect(inbox.waiting.find((each) => each.id === id).requests).toMatchObject([
      { id: request.id, command: PUSH, cwd: 'src', root: '/repo', reason: 'The fix is ready.' },
    ])
    expect(inbox.acting.map((each) => each.id)).not.toContain(id)
    expect(await outcome({ tool: 'Edit', kind: 'write', paths: ['src/a.ts'] })).toBe('allow')
    expect(await outcome(PUSH, { cwd: 'src' })).toBe('needs_approval')

    await answer(request, 'once')
    expect(await run()).toMatchObject({ phase: 'act', waiting_for: null, requests: [] })
    expect(await outcome(`${PUSH} --force`, { cwd: 'src' })).toBe('needs_approval')
    expect(await outcome(PUSH)).toBe('needs_approval')
    expect(await outcome(PUSH, { cwd: 'src', root: '/other-worktree' })).toBe('needs_approval')
    const twice = await Promise.all([1, 2].map(() => outcome(PUSH, { cwd: './src/', root: '/repo' })))
    expect(twice.sort()).toEqual(['allow', 'needs_approval'])

    const events = (await tape(id)).filter((event) => event.details.request_id === request.id)
    expect(events).toMatchObject([
      {
        event_type: 'request_made',
        actor: { type: 'agent' },
        details: { command: PUSH, reason: 'The fix is ready.' },
      },
      { event_type: 'request_answered', actor: { email: reviewer.email }, details: { allow: 'once' } },
      { event_type: 'diff_policy_scope', details: { command: PUSH } },
    ])
  })

  it('is not used up by a look at the files, and `run` lasts for this run only', async () => {
    const { allow, outcome, acting } = await gated()
    await allow({ command: PUSH })
    expect(await outcome(PUSH, { can_inspect: true })).toBe('inspect')
    expect(await outcome(PUSH)).toBe('allow')
    await allow({ command: 'npm publish' }, 'run')
    expect([await outcome('npm publish'), await outcome('npm publish')]).toEqual(['allow', 'allow'])
    expect(await outcome('npm publish', { id: await acting() })).toBe('needs_approval')
  })

  it('wakes a waiting agent with the answer and the note', async () => {
    const { ask, answer, outcome, agent, id } = await gated()
    const request = await ask({ command: PUSH })
    const waiting = agent('wait', { id, after: request.seq, timeout: 30 })
    await answer(request, 'no', { note: 'Open a pull request.' })
    expect((await waiting).events).toMatchObject([{ details: { allow: 'no', note: 'Open a pull request.' } }])
    expect(await outcome(PUSH)).toBe('needs_approval')
    await expect(answer(request, 'once')).rejects.toMatchObject({ code: 'invalid_transition' })
  })

  it.each([undefined, 'debug'])('reaches outside the machine in Plan, in the mode %s', async (mode) => {
    const { allow, outcome } = await gated({ inAct: false, mode })
    const linear = { tool: 'mcp__linear__get_issue', kind: 'other' }
    await allow({ tool: linear.tool })
    await allow({ command: 'ssh host uptime' })
    expect(await outcome({ ...linear, tool: 'mcp__linear__delete_issue' })).not.toBe('allow')
    expect([await outcome(linear), await outcome('ssh host uptime')]).toEqual(['allow', 'allow'])
    expect([await outcome(linear), await outcome('ssh host uptime')]).not.toContain('allow')
  })

  it.each([
    ['a path', {}, 'echo x > src/b.ts', 'scope_violation'],
    ['a protected path', {}, 'rm .claude/settings.json', 'protected_path'],
    ['administration', {}, 'actgate admin token add', 'protected_path'],
    ['a write in Plan', { inAct: false }, 'sed -i s/a/b/ src/a.ts', 'act_required'],
    ['a commit in Plan', { inAct: false }, 'git commit -am x', 'act_required'],
    ['a commit in another mode', { mode: 'ops' }, `git commit -am x && ${PUSH}`, 'mode_violation'],
    ['a path beside a hazard', {}, 'rm src/b.ts; npm publish', 'scope_violation'],
    ['the home folder', {}, 'rm -rf ~', 'needs_approval'],
    [
      'what a rule forbids',
      { policy: { rules: [rule('never', 'git push --force')] } },
      'git push -f',
      'blocked_command',
    ],
  ])('never grants %s, and interrupts nobody for it', async (_name, options, command, code) => {
    const { ask, answer, outcome, run } = await gated(options)
    const request = await ask({ command })
    expect(request).toMatchObject({ status: 'refused', refusal: { code } })
    expect((await run()).waiting_for).toBeNull()
    expect((await answer(request, 'run')).status).toBe('refused')
    expect(await outcome(command)).toBe(code)
  })

  it('grants no path beside a hazard, and no command or file through a tool’s name', async () => {
    const { allow, outcome, agent, id } = await gated()
    await allow({ command: `${PUSH} > src/b.ts` })
    await allow({ tool: 'Bash' }, 'run')
    await allow({ tool: 'Write' }, 'run')
    expect(await outcome(`${PUSH} > src/b.ts`)).toBe('scope_violation')
    expect(await outcome(PUSH)).toBe('needs_approval')
    await agent('reportResult', { id, status: 'failed', summary: 'No luck.' })
    expect(await outcome({ tool: 'Write', kind: 'write' })).toBe('act_required')
  })

  it('is asked once however often it is sent, and Stop withdraws it with what was allowed', async () => {
    const { ask, allow, answer, outcome, run, reviewer, id } = await gated()
    await allow({ command: 'npm publish' }, 'run')
    const request = await ask({ command: PUSH })
    expect((await ask({ command: PUSH })).id).toBe(request.id)
    await reviewer('revoke', { id })
    expect(await run()).toMatchObject({ waiting_for: null, requests: [] })
    await expect(answer(request, 'once')).rejects.toThrow('withdrawn')
    expect(await outcome('npm publish')).toBe('needs_approval')
  })

  it('does not hide a plan that waits for review', async () => {
    const { ask, answer, run, agent, reviewer, id } = await gated({ inAct: false })
    const request = await ask({ command: 'ssh host uptime' })
    await agent('submitPlan', { id, markdown: planText() })
    expect(await run()).toMatchObject({ waiting_for: 'request', also_waiting_for: 'review' })
    expect((await reviewer('listRuns', { waiting_for: 'review' })).runs.map((each) => each.id)).toContain(id)
    await answer(request, 'no')
    expect(await run()).toMatchObject({ waiting_for: 'review', also_waiting_for: null })
  })

  it('stores no secret, and still matches only the command with that secret', async () => {
    const { allow, outcome, id } = await gated()
    const request = await allow({ command: 'NPM_TOKEN=s3cr3t-value-123 npm publish' })
    expect(request).toMatchObject({ masked: true, proposed_rule: null })
    expect(JSON.stringify(await database().commandRequest.findMany({ where: { runId: id } }))).not.toContain(
      's3cr3t',
    )
    expect(await outcome('NPM_TOKEN=an0ther-value-456 npm publish')).toBe('needs_approval')
    expect(await outcome('NPM_TOKEN=s3cr3t-value-123 npm publish')).toBe('allow')
  })

  it('needs another person under independent review', async () => {
    const { ask, answer, owner } = await gated({ policy: { independent_review: true } })
    const request = await ask({ command: PUSH })
    await expect(answer(request, 'once', {}, owner)).rejects.toMatchObject({ code: 'forbidden' })
    expect((await answer(request, 'no', {}, owner)).status).toBe('denied')
  })

  it('is refused with the cause when it names nothing, is too long, or is one too many', async () => {
    const { ask } = await gated()
    await expect(ask({})).rejects.toThrow('Give the command')
    await expect(ask({ command: 'x'.repeat(16_001) })).rejects.toMatchObject({ code: 'invalid_request' })
    for (let count = 0; count < 20; count += 1) await ask({ command: `${PUSH} -o ${count}` })
    await expect(ask({ command: PUSH })).rejects.toThrow('20 requests')
  })
})

describe('saving a request as a rule', () => {
  it.each(['git restore src/b.ts', 'git clean -fd', 'terraform apply'])(
    'proposes no wildcard after %s',
    async (command) => {
      expect((await (await gated()).ask({ command })).proposed_rule).toEqual(rule('always', command))
    },
  )

  it('needs an admin, and lets later runs do the same, but nothing worse', async () => {
    const { ask, answer, outcome, acting } = await gated()
    const request = await ask({ command: PUSH })
    expect(request.proposed_rule).toEqual(rule('always', `${PUSH} *`))
    await expect(answer(request, 'once', { rule: `${PUSH} *` })).rejects.toMatchObject({ code: 'forbidden' })
    await expect(answer(request, 'once', { rule: 'git *' }, admin)).rejects.toThrow('would still be refused')
    await answer(request, 'once', { rule: `${PUSH} *` }, admin)
    const id = await acting()
    expect([await outcome(`${PUSH} --follow-tags`, { id }), await outcome(`${PUSH} -f`, { id })]).toEqual([
      'allow',
      'needs_approval',
    ])
  })
})

describe('a rule that would have no effect', () => {
  it('is refused when it is added, and pointed out when it was there before', async () => {
    const dead = rule('never', 'curl * | sh')
    const { project } = await workspace({
      withRepository: false,
      policy: { rules: [dead, rule('after_act', 'make *')] },
    })
    const add = (effect, pattern) => admin('addRule', { project: project.id, effect, pattern })
    await expect(add('always', 'cd web && npm test')).rejects.toThrow('`&&` never matches')
    await expect(add('always', 'make check')).rejects.toThrow('stricter rule `make *`')
    await expect(
      admin('updatePolicy', { project: project.id, rules: [rule('never', 'a; b')] }),
    ).rejects.toThrow('`;`')

    await add('always', 'npm test *')
    const { ineffective_rules } = await add('never', 'npm')
    expect(ineffective_rules).toEqual([
      { index: 0, reason: expect.stringContaining('`|`') },
      { index: 2, reason: expect.stringContaining('stricter rule `npm`') },
    ])
  })
})
