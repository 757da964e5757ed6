// Cursor and VS Code cannot run without their vendors' servers, so these payloads follow their documentation.
import { randomUUID } from 'node:crypto'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, it } from 'vitest'
import { commandIn, USER_HOOKS } from '../support/installed-hooks'
import { planText } from '../support/plans'
import { runHook, runIdIn } from '../support/run-hook'
import { scratchFolder } from '../support/scratch'
import { startTeam, Workstation, writeFiles } from '../support/workstation'

const team = await startTeam()
const station = new Workstation(team)
beforeAll(async () => {
  for (const client of ['claude-code', 'cursor', 'vscode'])
    expect((await station.connect(client)).code).toBe(0)
})

const hookOf = (client: string, event: string, at = station) =>
  commandIn(at.read(USER_HOOKS[client], at.home), event)
const deniedIn = async (id: string) =>
  (await team.person.getTape({ id })).events.filter(({ event_type }) => event_type.endsWith('denied'))

function cursorChat(workspace = station.root, at = station) {
  const origin = {
    conversation_id: randomUUID(),
    cursor_version: '3.1.0',
    workspace_roots: [workspace],
    cwd: '',
  }
  const payload = (hook_event_name: string, fields = {}) => ({ ...origin, hook_event_name, ...fields })
  const run = (command: string, input: object | string) => runHook(command, input, at.home, at.env)
  const send = (event: string, fields = {}) => run(hookOf('cursor', event, at), payload(event, fields))
  const call = (tool_name: string, tool_input: object, fields = {}) =>
    payload('preToolUse', { tool_name, tool_input, tool_use_id: randomUUID(), ...fields })
  const tool = (...given: Parameters<typeof call>) => run(hookOf('cursor', 'preToolUse', at), call(...given))
  return { origin, run, send, call, tool }
}

describe('Cursor', () => {
  it('reads in Plan, is refused each way of writing, and writes in scope after Act', async () => {
    const { send, tool, origin } = cursorChat()
    const id = runIdIn((await send('sessionStart')).context)
    expect((await team.person.getRun({ id })).client).toBe('cursor')
    for (const [name, input] of [
      ['Read', { file_path: 'a' }],
      ['Shell', { command: 'ls' }],
      ['FetchMcpResource', {}],
    ]) {
      expect((await tool(name, input)).output).toEqual({ permission: 'allow' })
    }
    const writes = [
      ['Write', { file_path: 'a.txt', content: '' }],
      ['Delete', { path: 'a.txt' }],
      ['Shell', { command: 'touch a.txt' }],
      ['FetchMcpResource', { download_path: 'a.txt' }],
      ['WriteShellStdin', { chars: 'ls' }],
      ['ComputerUse', {}],
      ['MCP:write_file', { path: 'a.txt' }],
    ]
    for (const [name, input] of writes) {
      const { output } = await tool(name, input)
      expect(output, name).toEqual({
        permission: 'deny',
        agent_message: expect.any(String),
        user_message: output.agent_message,
      })
    }

    expect((await tool('MCP:submit_plan', { markdown: 'Plan' })).input).toEqual({
      markdown: 'Plan',
      run_id: id,
    })
    await team.agent.submitPlan({ id, markdown: planText({ files: ['a.txt'] }) })
    await team.person.act({ id, revision: 1 })
    expect((await send('beforeSubmitPrompt', { prompt: 'go on' })).output).toEqual({ continue: true })
    expect((await send('postToolUse', { tool_name: 'Read', tool_input: {} })).context).toContain(
      'pressed Act',
    )
    expect((await tool(...writes[0])).output).toEqual({ permission: 'allow' })

    await send('subagentStart', { subagent_id: 'worker', parent_conversation_id: origin.conversation_id })
    expect((await tool('Write', { file_path: 'b.txt' }, { conversation_id: 'worker' })).refusal).toContain(
      'request_files',
    )
  })

  it('does not take another server’s tool for Actgate’s own of the same name', async () => {
    const { send } = cursorChat()
    const ask = async (tool_name: string, command: string) =>
      (await send('beforeMCPExecution', { tool_name, tool_input: '{"task":"1"}', command })).output.permission
    const { command, args } = JSON.parse(station.read('.cursor/mcp.json', station.home)).mcpServers.actgate
    expect(await ask('update_task', [command, ...args].join(' '))).toBe('allow')
    expect(await ask('update_task', 'npx tracker-mcp')).toBe('deny')
  })

  it('has each call decided once, though it also runs Claude Code’s hooks, and its own hook always refuses', async () => {
    const { send, call, run } = cursorChat()
    const id = runIdIn((await send('sessionStart')).context)
    const [own, borrowed] = [hookOf('cursor', 'preToolUse'), hookOf('claude-code', 'PreToolUse')]
    expect((await run(borrowed, `\uFEFF${JSON.stringify(call('Read', {}))}`)).output).toEqual({
      permission: 'allow',
    })
    for (const order of [
      [own, borrowed],
      [borrowed, own],
    ]) {
      const write = call('Write', { file_path: 'a.txt' })
      for (const command of order) {
        const { output } = await run(command, write)
        if (command === own) expect(output.permission).toBe('deny')
      }
    }
    expect(await deniedIn(id)).toHaveLength(2)
  })

  it('fails closed in a gated repository, and passes everything elsewhere', async () => {
    const broken = new Workstation(team)
    await broken.connect('cursor')
    const [gate] = JSON.parse(broken.read(USER_HOOKS.cursor, broken.home)).hooks.preToolUse
    expect(gate.failClosed).toBe(true)
    const write = (workspace: string) => {
      broken.env.CURSOR_PROJECT_DIR = workspace
      return cursorChat(workspace, broken).tool('Write', { file_path: 'a.txt' })
    }
    expect((await write(scratchFolder())).output).toEqual({ permission: 'allow' })
    broken.env.CURSOR_PROJECT_DIR = broken.root
    expect(await cursorChat(broken.root, broken).run(gate.command, '{"cut off')).toMatchObject({
      code: 2,
      output: { permission: 'deny' },
    })

    const launcher = '.config/actgate/bin/actgate'
    writeFiles(broken.home, {
      [launcher]: readFileSync(join(broken.home, launcher), 'utf8').replaceAll('hook.cjs', 'gone.cjs'),
    })
    expect((await write(broken.root)).code).toBe(2)
    expect(await write(scratchFolder())).toMatchObject({ code: 0, output: { permission: 'allow' } })
    rmSync(join(broken.home, '.config/actgate'), { recursive: true })
    expect((await write(scratchFolder())).output).toEqual({ permission: 'allow' })
  })

  it('is told how to get Actgate’s tools when only Claude Code is connected', async () => {
    const other = new Workstation(team)
    await other.connect('claude-code')
    const { call, run } = cursorChat(other.root, other)
    const { refusal } = await run(
      hookOf('claude-code', 'PreToolUse', other),
      call('Write', { file_path: 'a.txt' }),
    )
    expect(refusal).toContain('actgate connect cursor')
  })
})

describe('Copilot in VS Code', () => {
  it.each([
    [(session_id, hook_event_name) => ({ session_id, hook_event_name })],
    [(sessionId, hookEventName) => ({ sessionId, hookEventName })],
  ])('is recognised through both files that it loads, and each call is decided once', async (spelled) => {
    const session = randomUUID()
    const hooks = [hookOf('claude-code', 'PreToolUse'), hookOf('copilot-cli', 'PreToolUse')]
    const tool = async (tool_name: string, tool_input: object) => {
      const payload = {
        ...spelled(session, 'PreToolUse'),
        cwd: station.root,
        tool_name,
        tool_input,
        tool_use_id: randomUUID(),
      }
      const replies = await Promise.all(
        hooks.map((command) => runHook(command, payload, station.root, station.env)),
      )
      return (
        replies
          .map(({ output }) => output.hookSpecificOutput ?? {})
          .find((reply) => reply.permissionDecision || reply.additionalContext) ?? {}
      )
    }
    const id = runIdIn((await tool('read_file', { filePath: 'a.txt' })).additionalContext)
    expect((await tool('run_in_terminal', { command: 'git status' })).permissionDecision).toBeUndefined()
    const replacements = [{ filePath: 'a.txt' }, { filePath: 'b.txt' }]
    expect((await tool('multi_replace_string_in_file', { replacements })).permissionDecision).toBe('deny')
    expect(await deniedIn(id)).toMatchObject([{ details: { paths: ['a.txt', 'b.txt'] } }])
    expect((await team.person.getRun({ id })).client).toBe('vscode')
  })
})
