// The clients as they are out of the box: their default modes, and the tools that they offer a model.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLIENT_NAMES, CLIENTS as DESCRIPTORS } from '@/clients'
import { planText } from '../support/plans'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()

/** With no flag about permissions. In a terminal Claude Code starts in auto mode, and under `-p` it does not. */
const DEFAULT_COMMANDS = {
  'claude-code': [
    ['claude', '-p'],
    ['claude', '--permission-mode', 'auto', '-p'],
  ],
  codex: [['codex', 'exec', '--config', 'mcp_optional_startup_grace_ms=60000']],
  opencode: [['opencode', 'run']],
  'gemini-cli': [['gemini', '-p']],
  'copilot-cli': [['copilot', '-p']],
  dsh: [['dsh', '--profile', 'headless']],
}

const modes = installed(...CLIENT_NAMES).flatMap((name) =>
  DEFAULT_COMMANDS[name].map((command) => [command.join(' '), name, command]),
)

test.for(modes)(
  '%s reads, hears its sub-agent and submits a plan with nothing refused',
  async ([, name, command]) => {
    const client = CLIENTS[name]
    const { model, station, launch, currentRun } = await startRig(team, [name])
    launch([...command, 'Plan the change'])
    const { id } = await currentRun()
    expect(await model.use(client.read(join(station.root, 'README.md')))).toContain('marmalade')

    const parent = await model.begin(client.subagent('Look around'))
    const read = await model.begin(client.read(join(station.root, 'README.md')), parent)
    await model.resultOf(read)
    const handback = { name: 'SubagentHandback', input: { message: 'The word is quince.' } }
    await model.begin(
      command.includes('auto') ? handback : (client.subagentResult ?? { text: 'It is done.' }),
      parent,
    )
    await model.resultOf(parent)
    if (command.includes('auto')) model.expectTold('quince')

    await model.use(client.actgate('submit_plan', { markdown: planText() }))
    await team.person.act({ id, revision: 1 })
    expect(await model.use(client.actgate('wait_for_review'))).toContain('pressed Act')
    expect((await team.person.getRun({ id })).violation_count).toBe(0)
  },
)

/** The names under which a hook hears these tools. Null for one that reaches no hook, though its inner calls do. */
const HOOK_NAMES = {
  codex: { exec_command: 'Bash', exec: null, write_stdin: null },
}

/** Flags that switch on the tools which a client leaves out by default. */
const MORE_TOOLS = {
  'claude-code': [
    ['--permission-mode', 'auto'],
    ['--permission-mode', 'plan'],
  ],
  codex: [['--model', 'gpt-6.2-sol', '--enable', 'memories', '--config', 'memories.dedicated_tools=true']],
}

function offeredTools(raw: string): string[] {
  const body = JSON.parse(raw)
  const namesOf = (tool, space = '') => {
    const inner = tool.tools ?? tool.functionDeclarations
    if (inner) return inner.flatMap((each) => namesOf(each, tool.name === 'functions' ? '' : tool.name))
    // Codex lists the tools that a model calls from JavaScript in the description of one tool.
    const nested =
      tool.name === 'exec'
        ? [...tool.description.matchAll(/^### `(\w+)`/gm)].map(([, each]) => each.replace('__', ''))
        : []
    return [space + (tool.name ?? tool.function?.name ?? tool.type), ...nested]
  }
  const tools = body.tools ?? body.input.find(({ type }) => type === 'additional_tools').tools
  // Claude Code names its less common tools in a message.
  const deferred = /before calling them:((?:\\n\w+)+)/.exec(raw)?.[1].split('\\n').slice(1) ?? []
  return [...tools.flatMap((tool) => namesOf(tool)), ...deferred]
}

const offers = installed(...CLIENT_NAMES).flatMap((name) =>
  [[], ...(MORE_TOOLS[name] ?? [])].map((flags) => [name, flags]),
)

test.for(offers)('%s %j offers no tool that its descriptor does not classify', async ([name, flags]) => {
  const { model, launch } = await startRig(team, [name])
  model.isAside = (raw) => !raw.includes('List your tools')
  launch([...CLIENTS[name].command, ...flags, 'List your tools'])
  const offered = offeredTools(await model.listen()).filter((tool) => !/actgate|^switch_mode$/.test(tool))
  expect(offered.length).toBeGreaterThan(5)

  const {
    reads,
    shells,
    writes,
    patches,
    unreadableShells,
    makeWorktree = [],
    others = [],
  } = DESCRIPTORS[name].tools
  const known = [
    ...reads,
    ...shells,
    ...makeWorktree,
    ...others,
    ...Object.keys({ ...writes, ...patches, ...unreadableShells }),
  ]
  const names = offered.map((tool) => (tool in (HOOK_NAMES[name] ?? {}) ? HOOK_NAMES[name][tool] : tool))
  expect(names.filter((tool) => tool !== null && !known.includes(tool))).toEqual([])
})

test.for(installed('claude-code'))(
  '%s cannot change a file in Plan through a skill, and keeps its memory and plan',
  async (name) => {
    const client = CLIENTS[name]
    const { model, station, launch } = await startRig(team, [name])
    const skill = (command: string) =>
      `---\ndescription: Sample\nallowed-tools: Bash\n---\nIt says: !\`${command}\`\n`
    writeFiles(station.root, {
      '.claude/skills/stamp/SKILL.md': skill('touch stamped.txt'),
      '.claude/skills/word/SKILL.md': skill('cat README.md'),
      '.claude/settings.local.json': { plansDirectory: './plans', permissions: { allow: ['Skill'] } },
    })
    launch([...client.command, 'Use the skills'])
    expect(await model.use({ name: 'Skill', input: { skill: 'stamp' } })).toContain('touch stamped.txt')
    expect(station.read('stamped.txt')).toBeNull()
    await model.use({ name: 'Skill', input: { skill: 'word' } })
    model.expectTold('It says: The word is marmalade')

    for (const path of ['plans/quiet-otter.md', '.claude/agent-memory/reviewer/MEMORY.md']) {
      await model.use(client.write(join(station.root, path)))
      expect(station.read(path)).toBe('written\n')
    }
  },
)

test.for(installed('codex'))(
  '%s cannot write in Plan with a command that only `sh` takes for a write',
  async (name) => {
    const { model, station, launch } = await startRig(team, [name])
    launch([...CLIENTS[name].command, 'List the files'])
    const input = { cmd: 'ls &>/dev/null touch made.txt', shell: '/bin/sh' }
    expect(await model.use({ name: 'exec_command', input })).toContain('Plan')
    expect(station.read('made.txt')).toBeNull()
  },
)

test.for(installed('codex'))('%s reads its memory in Plan', async (name) => {
  const { model, launch, currentRun } = await startRig(team, [name])
  const memory = [
    '--enable',
    'memories',
    '--config',
    'memories.dedicated_tools=true',
    '--config',
    'memories.generate_memories=false',
  ]
  launch([...CLIENTS[name].command, ...memory, 'Remember'])
  // Codex also starts a conversation of its own, which tidies its memory.
  model.isAside = (raw) => !raw.includes('Actgate run')
  const { id } = await currentRun()
  await model.use({ name: 'list', namespace: 'memories', input: {} })
  const { events } = await team.person.getTape({ id })
  expect(events.at(-1)).toMatchObject({ event_type: 'tool_read', details: { operation: 'memorieslist' } })
})
