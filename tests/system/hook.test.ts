import { once } from 'node:events'
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { afterAll, describe, expect, it } from 'vitest'
import { addMember, admin, apiClient, emailOf } from '../support/accounts'
import { connectedConversation, servedProject } from '../support/hook'
import { planText } from '../support/plans'
import { scratchFolder } from '../support/scratch'
import { ACTGATE_BIN, runCli } from '../support/server'

const project = await servedProject()
const { agent, reviewer } = project
const conversation = (url?: string) => connectedConversation(project, url)
const IN_PLAN = 'This run is in Plan'

const standIns: ReturnType<typeof createServer>[] = []
afterAll(() => {
  for (const server of standIns) server.close().closeAllConnections()
})

async function standIn(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1')
  standIns.push(server)
  await once(server, 'listening')
  return { server, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }
}

async function closedPort() {
  const { server, url } = await standIn(() => {})
  await once(server.close(), 'close')
  return url
}

describe('in Plan', () => {
  it('refuses the edit tool and each way around it, and passes reads', async () => {
    const { send, write, shell, tool } = conversation()
    await send('SessionStart', { source: 'startup' })
    expect((await write('src/a.ts')).refusal).toMatch(/This run is in Plan.*## Risk/s)
    expect((await shell(`python3 -c "open('src/a.ts', 'w').write('x')"`)).refusal).toContain(IN_PLAN)
    expect((await shell('cat > src/a.ts <<EOF\nx\nEOF')).refusal).toContain(IN_PLAN)
    expect((await shell('if then "')).refusal).toContain(IN_PLAN)
    expect((await tool('BrandNewTool', {})).refusal).toContain(IN_PLAN)
    expect((await shell('cd src && git log 2>/dev/null | head')).output).toEqual({})
  })

  it('puts a sub-agent’s refused write on the parent’s tape, and not its prompt', async () => {
    const { send, write, tape } = conversation()
    await send('SessionStart', { source: 'startup' })
    expect((await send('SubagentStart', { agent_id: 'worker' })).context).toContain('refuses every change')
    await send('UserPromptSubmit', { agent_id: 'worker', prompt: 'Delete the tests' })
    expect((await write('src/a.ts', { agent_id: 'worker' })).refusal).toContain(IN_PLAN)
    expect((await tape()).slice(2)).toMatchObject([
      { event_type: 'phase_diff_denied', details: { subagent: 'worker' } },
    ])
  })

  it('passes the client’s own plan file, also when its folder is a symlink', async () => {
    const { write, home } = conversation()
    symlinkSync(scratchFolder(), join(home, '.claude'))
    expect((await write(`${home}/.claude/plans/a.md`)).refusal).toBeUndefined()
    expect((await write(`${home}/.claude/plans/../settings.json`)).refusal).toContain(IN_PLAN)
  })

  it('binds Actgate’s tools to the run, records no mindset and guards the token', async () => {
    const { tool, tape, runId, home } = conversation()
    const { output } = await tool('mcp__actgate__submit_plan', { markdown: '#', run_id: 'another' })
    expect(output.hookSpecificOutput.updatedInput).toEqual({ markdown: '#', run_id: runId() })
    const before = await tape()
    expect((await tool('mcp__actgate__switch_mode', { mode: 'executor' })).output).toEqual({})
    expect(await tape()).toEqual(before)
    expect((await tool('Grep', { pattern: 'token', path: `${home}/.config/actgate` })).refusal).toContain(
      'actgate',
    )
  })

  it('decides on a huge file, shortens a huge prompt and refuses what it cannot read', async () => {
    const { tool, send, env, tape } = conversation()
    const huge = 'word '.repeat(4_000_000)
    expect((await tool('Write', { file_path: 'src/a.ts', content: huge })).refusal).toContain(IN_PLAN)
    expect((await tool('Bash', { command: `echo ${huge}` })).refusal).toContain('1 MiB')
    await send('UserPromptSubmit', { prompt: huge })
    expect((await tape()).at(-1).details.text).toContain('[…]')
    for (const input of ['', '{"hook_event_name":"PreToolUse","tool_na', '[]']) {
      expect(await runCli(['hook', 'codex'], { env, input })).toMatchObject({
        code: 2,
        stderr: expect.stringMatching(/could not read/),
      })
    }
  })
})

describe('a conversation', () => {
  it('takes its title from the first prompt, and follows the branch', async () => {
    const { send, run, git, origin, root, env } = conversation()
    Object.assign(origin, { cwd: join(root, 'src') })
    env.ACTGATE_MODE = 'debug'
    await send('SessionStart', { source: 'startup' })
    await send('UserPromptSubmit', {
      prompt: '<system-reminder>Hello</system-reminder>\nWhy is it slow?\nDetails',
    })
    git('switch', '--quiet', '--create', 'speed')
    const { output, context } = await send('UserPromptSubmit', { prompt: 'Act' })
    expect(await run()).toMatchObject({
      title: 'Why is it slow?',
      branch: 'speed',
      mode_id: 'debug',
      phase: 'plan',
    })
    expect(context).toContain(output.systemMessage)
  })

  it.each(['compact', 'resume'])('is told the phase, the plan and the tasks on %s', async (source) => {
    const { approve, send, runId } = conversation()
    await approve()
    const id = runId()
    await send('UserPromptSubmit', { prompt: 'continue' })
    const { context } = await send('SessionStart', { source })
    expect(runId()).toBe(id)
    expect(context).toMatch(/\bAct\b/)
    expect(context).toContain('[not_started] Change the greeting')
    expect(context).toContain(planText().trim())
  })

  it('joins the run that ACTGATE_RUN names, and refuses when there is none', async () => {
    const { write, env, runId } = conversation()
    env.ACTGATE_RUN = (await agent.post('/runs', { title: 'Joined' })).id
    expect((await write('src/a.ts')).refusal).toContain(IN_PLAN)
    expect(runId()).toBe(env.ACTGATE_RUN)
    env.ACTGATE_RUN = 'run_missing'
    expect((await write('src/a.ts')).refusal).toContain('There is no run')
  })

  it('starts anew when cleared, until a person swaps the old run back in', async () => {
    const { approve, send, write, runId, origin } = conversation()
    await approve()
    const previous = runId()
    Object.assign(origin, { session_id: 'after-clearing' })
    await send('SessionStart', { source: 'clear' })
    expect((await write('src/a.ts')).refusal).toContain(IN_PLAN)
    await reviewer.post(`/runs/${runId()}/swap`)
    expect(await write('src/a.ts')).toMatchObject({
      refusal: undefined,
      context: expect.stringMatching(/Greet people by name/),
    })
    expect(runId()).toBe(previous)
  })

  it('submits the plan of native plan mode, and lets the agent leave that mode after Act', async () => {
    const { tool, run, runId } = conversation()
    const exit = (plan = planText()) => tool('ExitPlanMode', { plan }, { permission_mode: 'plan' })
    expect((await exit()).refusal).toContain('wait_for_review')
    expect((await exit()).refusal).toContain('wait_for_review')
    await reviewer.post(`/runs/${runId()}/act`, { revision: 1 })
    expect((await exit()).output.hookSpecificOutput.permissionDecision).toBeUndefined()
    expect(await run()).toMatchObject({ phase: 'act' })
    await exit(planText({ goal: 'Something else.' }))
    expect(await run()).toMatchObject({ phase: 'plan', plan: { revision: 2 } })
  })
})

describe('in Act', () => {
  it('holds writes to the scope, through symlinks, globs and linked worktrees', async () => {
    const { approve, write, shell, root, git } = conversation()
    await approve(['src/a.ts', 'src/link.ts', '.claude/settings.json'])
    symlinkSync('b.ts', join(root, 'src/link.ts'))
    const linked = join(scratchFolder(), 'linked')
    git('worktree', 'add', '--quiet', linked)

    expect(await write(`${root}/src/a.ts`)).toMatchObject({
      refusal: undefined,
      context: expect.stringMatching(/Keep it small/),
    })
    expect((await write('dist/out.js')).output).toEqual({})
    expect((await write('a.ts', { cwd: join(linked, 'src') })).output).toEqual({})
    expect((await write(`${linked}/src/b.ts`)).refusal).toContain('Not in the scope')
    expect((await write('src/link.ts')).refusal).toMatch(/Not in the scope.*src\/b\.ts/)
    expect((await shell('rm src/*.ts')).refusal).toContain('src/b.ts')
    expect((await write('.claude/settings.json')).refusal).toContain('Protected')
  })

  it('tells the agent of drift at once, and completes when the tasks are done', async () => {
    const { approve, send, root, run, runId } = conversation()
    await approve()
    async function script(files: Record<string, string>) {
      const call = { tool_name: 'Bash', tool_input: { command: 'node build.js' } }
      await send('PreToolUse', call)
      for (const [path, text] of Object.entries(files)) writeFileSync(join(root, path), text)
      return (await send('PostToolUse', call)).context
    }
    expect(await script({ 'src/a.ts': 'new\n', 'src/b.ts': 'stray\n' })).toContain('src/b.ts')
    expect(await run()).toMatchObject({ open_drift_count: 1 })
    await script({ 'src/b.ts': 'b\n' })
    for (const task of (await run()).tasks)
      await agent.patch(`/runs/${runId()}/tasks/${task.id}`, { status: 'done' })
    await send('Stop', { last_assistant_message: 'Done.' })
    expect(await run()).toMatchObject({ phase: 'plan', return_reason: 'completed' })
  })

  it('gives Gemini CLI the news after the tool, since it hears nothing before', async () => {
    const { send, runId } = conversation()
    await send('SessionStart', {}, 'gemini-cli')
    await reviewer.post(`/runs/${runId()}/messages`, { text: 'Look at the logs too.' })
    const call = { tool_name: 'read_file', tool_input: { file_path: 'src/a.ts' } }
    expect((await send('BeforeTool', call, 'gemini-cli')).output).toEqual({})
    expect((await send('AfterTool', call, 'gemini-cli')).context).toContain('Look at the logs too.')
    expect((await send('AfterTool', call, 'gemini-cli')).output).toEqual({})
  })

  it('keeps a script from switching the hooks off', async () => {
    const { send, root } = conversation()
    const file_path = join(root, '.claude', 'settings.local.json')
    mkdirSync(join(root, '.claude'))
    writeFileSync(file_path, '{"model": "other"}')
    expect((await send('ConfigChange', { file_path })).output).toEqual({})
    writeFileSync(file_path, '{"disableAllHooks": true}')
    expect((await send('ConfigChange', { file_path })).output).toMatchObject({ decision: 'block' })
  })
})

describe.concurrent('without the server', () => {
  it.each([
    ['is down', closedPort, 'ECONNREFUSED'],
    ['hangs', async () => (await standIn(() => {})).url, 'did not answer in time'],
    [
      'answers with HTML',
      async () => (await standIn((_, response) => response.end('<html>'))).url,
      'HTTP 200',
    ],
    [
      'answers with other JSON',
      async () => (await standIn((_, response) => response.end('{}'))).url,
      'no decision',
    ],
  ])('refuses an approved write and passes a read when it %s', async (_name, address, cause) => {
    const { approve, connect, write, shell } = conversation()
    await approve()
    connect(await address())
    expect((await write('src/a.ts')).refusal).toContain(cause)
    expect((await shell('git status --short | wc -l')).output).toEqual({})
  })

  it('blocks no prompt and no turn, and passes on a stop before the next permit', async () => {
    const { approve, connect, send, write, shell } = conversation()
    await approve()
    connect(await closedPort())
    const { output } = await send('UserPromptSubmit', { prompt: 'stop, that is wrong' })
    expect(output.systemMessage).toContain('cannot be reached')
    expect(output.decision).toBeUndefined()
    expect((await send('Stop', { last_assistant_message: 'Done.' })).output.decision).toBeUndefined()
    expect((await shell('cat ~/.config/actgate/connections/*')).refusal).toContain('Protected')
    connect(project.server.url)
    expect((await write('src/a.ts')).refusal).toMatch(/This run is in Plan.*told the agent to stop/s)
  })

  it('still refuses the reads that a never rule forbids, in a new conversation too', async () => {
    const own = await servedProject()
    await addMember(own.server, 'admin')
    const person = apiClient(
      own.server,
      await admin(own.server, ['token', 'add', '--user', emailOf('admin')]),
    )
    const forbid = (pattern: string, kind = 'command') =>
      person.post('/projects/sample/rules', { kind, pattern, effect: 'never' })
    const { send, shell, tool, origin } = connectedConversation(own)
    await forbid('cat *.env')
    await send('SessionStart', { source: 'startup' })
    await forbid('WebFetch', 'tool')
    await shell('ls')
    await own.server.stop()

    origin.session_id = 'begun during the outage'
    expect((await shell('cat prod.env')).refusal).toContain('rule `cat *.env` forbids')
    expect((await tool('WebFetch', { url: 'http://127.0.0.1/' })).refusal).toContain('forbids')
    expect((await shell('cat README.md')).output).toEqual({})
  })

  it('sends a stored token only to the server that issued it', async () => {
    const heard: unknown[] = []
    const { url } = await standIn((request, response) => {
      heard.push(request.headers.authorization)
      response.writeHead(401).end('{"error": {"code": "unauthorized", "message": "No."}}')
    })
    const { env, root, write } = conversation()
    env.ACTGATE_URL = url
    expect((await write('src/a.ts')).refusal).toContain('not connected to the server in ACTGATE_URL')
    for (const command of ['doctor', 'check --base main']) {
      const { code, stdout, stderr } = await runCli(command.split(' '), { env, cwd: root })
      expect([code === 0, stdout + stderr], command).toEqual([false, expect.stringContaining('ACTGATE_URL')])
    }
    expect(heard).toEqual([])
    env.ACTGATE_URL = `${project.server.url.toUpperCase()}/`
    expect((await write('src/a.ts')).refusal).toContain(IN_PLAN)
  })

  it('tries again under one key, so that a restart goes unnoticed', async () => {
    const keys: unknown[] = []
    const { url } = await standIn((request, response) => {
      keys.push(request.headers['idempotency-key'])
      if (keys.length === 1) request.destroy()
      else if (keys.length === 2) response.writeHead(502).end('Bad gateway')
      else response.end('{"decision": "deny", "reason": "Decided."}')
    })
    const { send, connect, write } = conversation()
    await send('SessionStart', { source: 'startup' })
    connect(url)
    expect((await write('src/a.ts')).refusal).toBe('Decided.')
    expect(keys).toEqual(Array(3).fill(expect.any(String)))
    expect(new Set(keys).size).toBe(1)
  })
})

describe('actgate mcp', () => {
  async function mcpClient({ env, root }: ReturnType<typeof conversation>) {
    const client = new Client({ name: 'test', version: '1' })
    const args = [ACTGATE_BIN, 'mcp']
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env, cwd: root }))
    return client
  }

  it('works on the run of the conversation that checked in', async () => {
    const talk = conversation()
    const client = await mcpClient(talk)
    await talk.send('SessionStart', { source: 'startup' })
    await client.callTool({ name: 'submit_plan', arguments: { markdown: planText() } })
    await client.close()
    expect(await talk.run()).toMatchObject({ waiting_for: 'review' })
  })

  it('starts and lists its tools while the server is down', async () => {
    const client = await mcpClient(conversation(await closedPort()))
    const { tools } = await client.listTools()
    await client.close()
    expect(tools.map((tool) => tool.name)).toContain('wait_for_review')
  })
})
