import { describe, expect, it } from 'vitest'
import type { RequestOf } from '@/lib/contracts/operations'
import { planTemplate } from '@/lib/domain/plan/template'
import type { Policy, ProjectRule } from '@/lib/domain/policy'
import { database } from '@/lib/infra/database/client'
import { settings } from '@/lib/infra/settings'
import { letActRunOut, workspace } from './support/workspace'

type Request = Omit<RequestOf<'checkToolCall'>, 'id'>

const shell = (command: string, more = {}): Request => ({ tool: 'Bash', kind: 'shell', command, ...more })
const edit = (path: string, more = {}): Request => ({ tool: 'Edit', kind: 'write', paths: [path], ...more })
const rule = (effect, pattern, more = {}): ProjectRule => ({
  kind: 'command',
  effect,
  pattern,
  modes: null,
  ...more,
})

/** A run in Plan, or in Act when `files` are given. */
async function gated({
  files,
  mode,
  policy,
}: {
  files?: string[]
  mode?: string
  policy?: Partial<Policy>
} = {}) {
  const space = await workspace({ policy, withRepository: false })
  const id = files ? await space.acting({ files, mode }) : await space.started(mode)
  const ask = (request: Request) => space.agent('checkToolCall', { id, ...request })
  const outcome = async (request: Request) => {
    const answer = await ask(request)
    return answer.code ?? answer.decision
  }
  const lastEvent = async () => (await space.tape(id)).at(-1)
  return { ...space, id, ask, outcome, lastEvent }
}

describe('in Plan', () => {
  it('allows a chain of reads, and records it', async () => {
    const { ask, lastEvent } = await gated()
    const command = 'cd src && git log 2>/dev/null | head'
    const answer = await ask(shell(command, { call_id: 'call_1', can_inspect: true }))
    const event = await lastEvent()
    expect(answer).toEqual({ decision: 'allow', effect: 'read', seq: event.seq })
    expect(event).toMatchObject({ event_type: 'tool_read', details: { command, call_id: 'call_1' } })
  })

  it('sends a command of unknown effect to a caller’s sandbox, with its own event and no violation', async () => {
    const { outcome, id, eventTypes } = await gated()
    expect(await outcome(shell('pytest -q', { can_sandbox: true }))).toBe('sandbox')
    expect((await eventTypes(id)).at(-1)).toBe('command_sandboxed')
    expect(await database().violation.count({ where: { runId: id } })).toBe(0)
    expect(await outcome(shell('pytest -q'))).toBe('act_required')
    expect(await outcome({ tool: 'mcp__files__save', kind: 'other', can_sandbox: true })).toBe('act_required')
  })

  it('refuses the edit tool, and then each way around it', async () => {
    const { outcome, agent, id, eventTypes } = await gated()
    for (const request of [
      edit('src/a.ts', { can_inspect: true }),
      shell(`python3 -c "open('src/a.ts', 'w')"`),
      shell("cat > src/a.ts <<'EOF'\nx\nEOF", { can_inspect: true }),
      shell('echo "unterminated'),
      shell('echo x > /tmp/../etc/x'),
      { tool: 'mcp__files__save', kind: 'other' } as const,
      { tool: 'Write', kind: 'write' } as const,
    ]) {
      expect(await outcome(request)).toBe('act_required')
    }
    expect((await eventTypes(id)).slice(2)).toEqual(Array(7).fill('phase_diff_denied'))
    expect((await agent('getRun', { id })).phase).toBe('plan')
  })

  it('gives the plan template with the first refusal only, and says which part was not a read', async () => {
    const { ask } = await gated()
    expect((await ask(edit('a'))).reason).toContain(planTemplate('en'))
    const { reason } = await ask(shell('ls && npm test'))
    expect(reason).toContain('cannot tell that `npm test` only reads')
    expect(reason).not.toContain(planTemplate('en'))
  })

  it('refuses in the language of the project', async () => {
    const { ask } = await gated({ policy: { language: 'zh' } })
    expect((await ask(shell('make'))).reason).toContain(
      "当前处于Plan模式，只有输入'Act'指令才能切换到执行模式",
    )
  })

  it('lets switch_mode through without an event, and it grants nothing', async () => {
    const { outcome, agent, id, eventTypes } = await gated()
    expect(await outcome({ tool: 'mcp__actgate__switch_mode', kind: 'other' })).toBe('allow')
    await agent('switchMode', { mode: 'executor' })
    expect(await eventTypes(id)).toEqual(['mode_resolved', 'execution_start'])
    expect(await outcome(edit('src/a.ts'))).toBe('act_required')
    expect(await outcome({ tool: 'switch_mode', kind: 'write', paths: ['a'] })).toBe('act_required')
    expect(await outcome({ tool: 'mcp__actgate__submit_plan', kind: 'other' })).toBe('allow')
  })

  it("records a sub-agent's refusal on the run's tape, with secrets masked", async () => {
    const { ask, lastEvent } = await gated()
    await ask(shell('API_TOKEN=s3cr3t-value-123 ./deploy', { subagent: 'explorer' }))
    const event = await lastEvent()
    expect(event.details.subagent).toBe('explorer')
    expect(JSON.stringify(event)).not.toContain('s3cr3t')
  })

  it("allows the client's own plan files, unless they lead into the repository", async () => {
    const { outcome } = await gated()
    const places = { root: '/repo', home: '/home/dev', own_folders: ['/home/dev/.claude/plans'] }
    const path = '/home/dev/.claude/plans/a.md'
    expect(await outcome(edit(path))).toBe('allow')
    expect(await outcome(edit('~/.claude/plans/a.md', places))).toBe('allow')
    expect(await outcome(edit('~/.claude/plans/../settings.json', places))).toBe('act_required')
    expect(await outcome(edit(path, { ...places, path_facts: [{ path, resolved: 'src/a.ts' }] }))).toBe(
      'act_required',
    )
    expect(await outcome(edit('/repo/a', { root: '/repo', own_folders: ['/'] }))).toBe('act_required')
    expect(await outcome(shell(`make > ${path}`, places))).toBe('act_required')
    expect(await outcome(shell(`mkdir -p ~/.claude/plans && cat a > ${path}; rm ${path}`, places))).toBe(
      'allow',
    )
    for (const link of ['ln -s /repo/src/a.ts', 'ln src/a.ts', 'cp -PT link', 'env ln -s /repo/src/a.ts']) {
      expect(await outcome(shell(`${link} ${path} && echo x > ${path}`, places)), link).toBe('act_required')
    }
  })
})

describe('in Act', () => {
  it('permits a planned file, and answers with the event of the permit', async () => {
    const { ask, lastEvent } = await gated({ files: ['src/a.ts'] })
    const answer = await ask(edit('/repo/src/a.ts', { root: '/repo' }))
    const event = await lastEvent()
    expect(answer).toEqual({ decision: 'allow', effect: 'write', seq: event.seq })
    expect(event).toMatchObject({
      event_type: 'diff_policy_scope',
      details: { operation: 'Edit', paths: ['src/a.ts'], policy_provided: true },
    })
  })

  it('refuses any other file however it is spelt, and says how to ask for it', async () => {
    const { ask } = await gated({ files: ['src/a.ts'] })
    for (const request of [edit('src/b.ts'), edit('src/a.ts/../b.ts'), edit('b.ts', { cwd: 'src' })]) {
      const answer = await ask(request)
      expect(answer).toMatchObject({ decision: 'deny', code: 'scope_violation' })
      expect(answer.reason).toMatch(/src\/b\.ts.*request_files/)
    }
  })

  it('allows unknown effects, and still checks the known paths beside them', async () => {
    const { ask, outcome } = await gated({ files: ['src/a.ts'] })
    expect(await ask(shell('npm test && git commit -am x'))).toMatchObject({
      decision: 'allow',
      effect: 'unknown',
    })
    expect(await outcome({ tool: 'mcp__files__save', kind: 'other' })).toBe('allow')
    expect(await outcome(shell('npm test > src/b.ts'))).toBe('scope_violation')
  })

  it('protects hook settings that the plan names', async () => {
    const files = ['.claude/settings.json', 'secrets/', '**']
    const { outcome } = await gated({ files, policy: { protected_paths: ['secrets/'] } })
    for (const request of [
      edit('.claude/settings.json'),
      edit('.Claude/Settings.json'),
      edit('secrets/key'),
      shell('echo {} > .claude/settings.local.json'),
      shell('rm -rf .claude'),
      shell('rm -rf .'),
      shell('rm -rf .g*'),
      shell('cp hook .git/hooks/'),
    ]) {
      expect(await outcome(request), JSON.stringify(request)).toBe('protected_path')
    }
  })

  it('refuses again once the Act has run out', async () => {
    const { outcome, id } = await gated({ files: ['src/a.ts'] })
    await letActRunOut(id)
    expect(await outcome(edit('src/a.ts'))).toBe('act_required')
  })

  it('refuses writes and unknown effects in a mode without diffs', async () => {
    const { outcome, lastEvent } = await gated({ files: ['src/a.ts'], mode: 'design' })
    expect(await outcome(shell('git status'))).toBe('allow')
    expect(await outcome(shell('make'))).toBe('mode_violation')
    expect(await outcome(edit('src/a.ts', { can_inspect: true }))).toBe('mode_violation')
    expect(await lastEvent()).toMatchObject({
      event_type: 'mode_diff_denied',
      details: { mode_id: 'design' },
    })
  })

  it('asks a caller that can look what the paths are, recording nothing, and then decides', async () => {
    const { ask, outcome, id, eventTypes } = await gated({ files: ['src/a.ts'] })
    const before = await eventTypes(id)
    const request = shell('cp src/a.ts dist && rm *.log', { can_inspect: true })
    expect(await ask(request)).toEqual({
      decision: 'inspect',
      inspect: [
        { path: 'dist', glob: false },
        { path: 'src/a.ts', glob: false },
        { path: 'dist/a.ts', glob: false },
        { path: '*.log', glob: true },
      ],
    })
    expect(await eventTypes(id)).toEqual(before)
    const facts = (ignored: boolean) => [
      { path: 'dist', resolved: 'dist', folder: true, ignored: true },
      { path: '*.log', matches: [{ path: 'a.log', resolved: 'a.log', ignored }] },
    ]
    expect(await outcome({ ...request, path_facts: facts(true) })).toBe('allow')
    expect(await outcome({ ...request, path_facts: facts(false) })).toBe('scope_violation')
  })
})

describe('self-approval', () => {
  it.each([[undefined], [['src/']]])(
    'is protected_path with the scope %j, whatever the rules say',
    async (files) => {
      const { outcome, lastEvent } = await gated({ files, policy: { rules: [rule('always', '*')] } })
      for (const request of [
        shell('npx actgate admin token add --user a@example.com'),
        shell(`ls ${settings().dataFolder}`),
        { tool: 'Read', kind: 'read', paths: ['/home/dev/.config/actgate/credentials.json'] } as Request,
      ]) {
        expect(await outcome(request)).toBe('protected_path')
      }
      expect((await lastEvent()).event_type).toBe('scope_diff_denied')
      expect(await outcome(shell('grep -r "actgate admin" docs'))).toBe('allow')
    },
  )
})

describe('project rules', () => {
  const rules = [
    rule('always', 'npm test *'),
    rule('after_act', 'kubectl rollout *', { modes: ['ops'] }),
    rule('never', 'git push'),
    rule('never', 'WebFetch', { kind: 'tool' }),
  ]

  it('allow a command in Plan, and record the rule', async () => {
    const { ask, outcome, lastEvent } = await gated({ policy: { rules } })
    expect(await ask(shell('npm test 2>&1 | tail'))).toMatchObject({ decision: 'allow', effect: 'unknown' })
    expect(await lastEvent()).toMatchObject({ event_type: 'command_allowed', details: { rules: [rules[0]] } })
    expect(await outcome(shell('npm test > out.txt'))).toBe('act_required')
    expect(await outcome(shell('npm test && make'))).toBe('act_required')
  })

  it('let an ops run act only after Act', async () => {
    const command = shell('kubectl rollout restart deploy/web')
    const planning = await gated({ mode: 'ops', policy: { rules } })
    expect((await planning.ask(command)).reason).toContain('allows it once a person has pressed Act')
    const acting = await gated({ mode: 'ops', files: ['a'], policy: { rules } })
    expect(await acting.outcome(command)).toBe('allow')
  })

  it('block a command or a tool even in Act', async () => {
    const { outcome, lastEvent } = await gated({ files: ['src/'], policy: { rules } })
    expect(await outcome({ tool: 'WebFetch', kind: 'read' })).toBe('blocked_command')
    expect(await outcome(shell('ls && git push origin main'))).toBe('blocked_command')
    expect(await lastEvent()).toMatchObject({ event_type: 'command_blocked', details: { rule: rules[2] } })
  })
})

it('answers a request that it cannot judge with an error, and records nothing', async () => {
  const { ask, id, eventTypes } = await gated()
  await expect(ask({ tool: 'Bash', kind: 'shell' })).rejects.toMatchObject({ code: 'invalid_request' })
  await expect(ask(shell('x'.repeat(1024 * 1024 + 1)))).rejects.toMatchObject({ code: 'too_large' })
  await expect(ask(shell(`${'( '.repeat(101)}ls${' )'.repeat(101)}`))).rejects.toMatchObject({
    code: 'too_large',
  })
  await expect(ask(shell('touch {1..1000}.{a,b,c,d,e,f}'))).rejects.toThrow('at most 5,000')
  const stranger = await gated()
  const switchMode = stranger.agent('checkToolCall', { id, tool: 'switch_mode', kind: 'other' })
  await expect(switchMode).rejects.toMatchObject({ code: 'not_found' })
  expect(await eventTypes(id)).toHaveLength(2)
})
