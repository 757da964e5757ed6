import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { afterAll, describe, expect, it, vi } from 'vitest'
import { CLIENT_NAMES, type ClientName, senderOf } from '@/clients'
import { removeScratchFolders, scratchFolder } from '@/tests/support/scratch'
import { mayPrecedeTool, respond } from '../respond'
import { loadTranslator } from './load'

// No connection is within reach, so every answer below is the hook's own.
vi.stubEnv('HOME', scratchFolder())
for (const name of ['ACTGATE_URL', 'ACTGATE_TOKEN', 'CLAUDE_PROJECT_DIR']) vi.stubEnv(name, '')
afterAll(removeScratchFolders)

const TRANSLATORS = Object.fromEntries(
  await Promise.all(CLIENT_NAMES.map(async (client) => [client, await loadTranslator(client)])),
)
const clients = new URL('../../../clients/', import.meta.url)
const text = (name: string) =>
  readFileSync(new URL(`${name.replace('/', '/fixtures/')}.json`, clients), 'utf8')
const captured = (name: string) => JSON.parse(text(name))
const translatorOf = (name: string) => TRANSLATORS[name.split('/')[0] as ClientName]
const read = (name: string, changes = {}) => translatorOf(name).read({ ...captured(name), ...changes })
const refuses = (output: unknown) =>
  /"(permissionDecision|decision|permission)":"deny"|"refusal":"./.test(JSON.stringify(output))

describe('reading what the clients really send', () => {
  it.each([
    ['claude-code/PreToolUse.Read', { kind: 'read', paths: ['/repo/a.txt'], id: 'call_2' }],
    ['claude-code/PreToolUse.Write', { kind: 'write', paths: ['/repo/new.out'] }],
    ['claude-code/PreToolUse.NotebookEdit', { kind: 'write', paths: [expect.stringMatching(/\.ipynb$/)] }],
    ['claude-code/PreToolUse.Bash', { kind: 'shell', command: 'echo hi > sh.out' }],
    ['claude-code/PreToolUse.Agent', { kind: 'read' }],
    ['claude-code/PreToolUse.EnterWorktree', { kind: 'other' }],
    ['claude-code/plan-mode.PreToolUse.ExitPlanMode', { offeredPlan: '# Plan\n\n1. Create after.out\n' }],
    [
      'codex/PreToolUse.apply_patch',
      { kind: 'write', paths: ['new.out', 'a.txt', 'moved.txt', 'sub/b.txt'] },
    ],
    ['codex/PreToolUse.Bash', { kind: 'shell', command: 'echo hi > sh.out' }],
    ['codex/code-mode.PreToolUse.collaborationspawn_agent', { kind: 'read' }],
    ['gemini-cli/BeforeTool.replace', { kind: 'write', paths: ['a.txt'] }],
    ['gemini-cli/BeforeTool.run_shell_command', { kind: 'shell', folder: '/repo' }],
    ['opencode/tool.execute.before.write', { kind: 'write', paths: ['/repo/new.out'], id: 'call_2' }],
    ['opencode/tool.execute.before.bash', { kind: 'shell', folder: '/repo' }],
    ['opencode/gpt.tool.execute.before.apply_patch', { kind: 'write', paths: ['new.out'] }],
    ['copilot-cli/PreToolUse.Read', { kind: 'read', paths: ['/repo/a.txt'] }],
    ['copilot-cli/PreToolUse.Edit', { kind: 'write', paths: ['/repo/a.txt'] }],
    ['copilot-cli/gpt.PreToolUse.Edit', { kind: 'write', paths: ['new.out', 'a.txt'] }],
    ['copilot-cli/PreToolUse.Bash', { kind: 'shell', command: 'echo hi > sh.out' }],
    ['dsh/tools-pre-execute.read', { kind: 'read', paths: ['a.txt'] }],
    ['dsh/tools-pre-execute.write', { kind: 'write', paths: ['/repo/new.out'] }],
    ['dsh/tools-pre-execute.bash', { kind: 'shell', command: 'echo hi > sh.out' }],
  ])('%s', (name, call) => {
    expect(read(name)).toMatchObject({ type: 'before_tool', call })
  })

  it.each([
    ['claude-code/SessionStart', { type: 'start', cleared: false, cwd: '/repo' }],
    ['claude-code/UserPromptSubmit', { type: 'prompt', text: 'SCRIPT:main' }],
    ['claude-code/PostToolUseFailure.Bash', { type: 'after_tool', call: { id: 'call_7' } }],
    ['claude-code/Stop', { type: 'turn_end', reply: 'done', wasSentBack: false }],
    ['copilot-cli/SubagentStart', { type: 'subagent_start', subagent: expect.any(String) }],
    ['copilot-cli/Stop', { type: 'turn_end', subagent: undefined }],
    ['codex/SessionStart', { type: 'start' }],
    ['codex/plan-mode.Stop', { type: 'turn_end', reply: '' }],
    ['gemini-cli/BeforeAgent', { type: 'prompt' }],
    ['gemini-cli/AfterAgent', { type: 'turn_end', reply: 'done' }],
    ['opencode/chat.message', { type: 'prompt', text: 'SCRIPT:main' }],
    ['opencode/event.session.idle', { type: 'turn_end' }],
  ])('%s', (name, event) => {
    expect(read(name)).toMatchObject(event)
  })

  it('puts a sub-agent in its parent’s conversation', () => {
    const { sessionId } = read('claude-code/SessionStart') ?? {}
    expect(read('claude-code/PreToolUse.Write.in-subagent')).toMatchObject({
      sessionId,
      subagent: expect.any(String),
    })
    expect(read('opencode/tool.execute.before.write', { rootSessionID: 'parent' })).toMatchObject({
      sessionId: 'parent',
      subagent: expect.stringMatching(/^ses_/),
    })
  })

  it('follows Copilot CLI’s nested sub-agents up to the user’s conversation', () => {
    const name = 'copilot-cli/PreToolUse.Write.in-subagent'
    const { agent_id, parent_agent_id } = captured(name)
    expect(read(name)).toMatchObject({ sessionId: parent_agent_id, subagent: agent_id })
    const nested = read(name, { session_id: 'nested', agent_id: 'nested', parent_agent_id: agent_id })
    expect(nested).toMatchObject({ sessionId: parent_agent_id, subagent: 'nested' })
  })

  it.each([
    ['"stop, say \\"hello\\" instead"', 'stop, say "hello" instead'],
    ['"a b" and "c d"', '"a b" and "c d"'],
    ['"Act"', '"Act"'],
  ])('takes off only the quotes that `opencode run` put on %s', (given, typed) => {
    const output = { parts: [{ type: 'text', text: given }] }
    expect(read('opencode/chat.message', { output })).toMatchObject({ text: typed })
  })

  it('finds every file of a patch however its headers are spaced', () => {
    const command = '*** Begin Patch\r\n*** Add File:a\r\n+x\r\n  *** Delete File:  b \r\n*** End Patch'
    expect(read('codex/PreToolUse.apply_patch', { tool_input: { command } })).toMatchObject({
      call: { paths: ['a', 'b'] },
    })
  })

  it('tells the viewing command of dsh’s editor from the others', () => {
    const edit = (command: string) =>
      read('dsh/tools-pre-execute.write', { name: 'str_replace_editor', arguments: { command, path: 'a' } })
    expect(edit('view')).toMatchObject({ call: { kind: 'read' } })
    expect(edit('insert')).toMatchObject({ call: { kind: 'write', paths: ['a'] } })
  })
})

describe('MCP tools', () => {
  it.each([
    'claude-code/PreToolUse.mcp__gate__submit_plan',
    'codex/PreToolUse.mcp__gate__submit_plan',
    'copilot-cli/PreToolUse.gate-submit_plan',
    'gemini-cli/BeforeTool.mcp_gate_submit_plan',
    'opencode/tool.execute.before.gate_submit_plan',
  ])('%s is Actgate’s only from the server of that name', (name) => {
    expect(read(name)).toMatchObject({ call: { kind: 'other' } })
    const own = JSON.parse(text(name).replaceAll('gate', 'actgate'))
    expect(translatorOf(name).read(own)).toMatchObject({ call: { kind: 'read', ownTool: 'submit_plan' } })
  })

  it('does not take another server’s tool for a built-in one or for Actgate’s', () => {
    const from = (tool_name: string) =>
      read('gemini-cli/BeforeTool.mcp_gate_submit_plan', {
        tool_name,
        mcp_context: { server_name: 'actgate_submit' },
      })
    expect(from('read_file')).toMatchObject({ call: { kind: 'other' } })
    expect(from('mcp_actgate_submit_plan')).toMatchObject({ call: { tool: 'other:mcp_actgate_submit_plan' } })
  })
})

describe('dialects', () => {
  const write = (client: ClientName, reply: object) =>
    TRANSLATORS[client].write(reply, 'before_tool', { hook_event_name: 'BeforeTool' })

  it('refuses with exactly the fields that each client obeys', () => {
    const hookSpecificOutput = {
      hookEventName: 'PreToolUse',
      permissionDecision: 'deny',
      permissionDecisionReason: 'No',
    }
    expect(write('claude-code', { refusal: 'No' })).toEqual({ hookSpecificOutput })
    expect(write('codex', { refusal: 'No' })).toEqual({ hookSpecificOutput })
    expect(write('gemini-cli', { refusal: 'No' })).toEqual({ decision: 'deny', reason: 'No' })
  })

  it.each(CLIENT_NAMES)('leaves a permitted call to the permissions of %s', (client) => {
    expect(write(client, { context: '' })).toEqual({})
  })

  it('says allow only to Codex, and only with a new input', () => {
    const input = { run_id: 'run_1' }
    expect(write('claude-code', { input })).toEqual({
      hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: input },
    })
    expect(write('codex', { input })).toMatchObject({
      hookSpecificOutput: { permissionDecision: 'allow', updatedInput: input },
    })
    expect(JSON.stringify(write('codex', { context: 'News' }))).not.toContain('allow')
  })
})

describe('payloads of another shape', () => {
  const names = CLIENT_NAMES.flatMap((client) =>
    readdirSync(new URL(`${client}/fixtures`, clients)).map(
      (file) => `${client}/${file.replace(/\.json$/, '')}`,
    ),
  )
  const changing = names.filter((name) => {
    const event = read(name)
    return event?.type === 'before_tool' && event.call.kind !== 'read'
  })

  it.each(CLIENT_NAMES)(
    '%s refuses a write in any client’s shape when it has no decision',
    async (client) => {
      for (const name of changing) {
        expect(refuses((await respond(TRANSLATORS[client], captured(name))).output), name).toBe(true)
      }
    },
  )

  it('tells which client sent each of them to a hook in Claude Code’s settings', () => {
    for (const name of names.filter((each) => /^(claude-code|copilot-cli|cursor|vscode)/.test(each))) {
      expect(senderOf('claude-code', captured(name)), name).toBe(name.split('/')[0])
    }
  })

  it('never blocks a prompt or the end of a turn', async () => {
    for (const name of names.filter((each) => !mayPrecedeTool(captured(each)))) {
      const { output, unreadable } = await respond(translatorOf(name), captured(name))
      expect([unreadable, output.decision, output.refusal], name).toEqual([undefined, undefined, undefined])
    }
  })

  it('refuses any JSON value', async () => {
    const property = fc.asyncProperty(
      fc.constantFrom(...CLIENT_NAMES),
      fc.jsonValue(),
      async (client, value) => refuses((await respond(TRANSLATORS[client], value)).output),
    )
    await fc.assert(property, { seed: 4870, numRuns: 300 })
  })

  it('still refuses a write when any one field is lost or replaced', async () => {
    const junk = fc.oneof(
      fc.jsonValue(),
      fc.constantFrom(undefined, '', '__proto__', 'constructor', '\0', '\ud800'),
    )
    const property = fc.asyncProperty(
      fc.constantFrom(...changing),
      fc.nat(),
      junk,
      async (name, pick, value) => {
        const payload = captured(name)
        const holders = [
          payload,
          payload.tool_input,
          payload.input,
          payload.output,
          payload.arguments,
        ].filter((holder) => typeof holder === 'object')
        const fields = holders.flatMap((holder) => Object.keys(holder).map((field) => ({ holder, field })))
        const { holder, field } = fields[pick % fields.length]
        // Another text there makes another command or another event, which may rightly pass.
        fc.pre(typeof value !== 'string' || !['command', 'hook'].includes(field))
        holder[field] = value
        return refuses((await respond(translatorOf(name), payload)).output)
      },
    )
    await fc.assert(property, { seed: 4870, numRuns: 1000 })
  })
})
