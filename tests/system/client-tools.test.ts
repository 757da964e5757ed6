import { execFileSync } from 'node:child_process'
import { linkSync, mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { beforeAll, describe, expect, it } from 'vitest'
import { conversationAt } from '../support/installed-hooks'
import { planText } from '../support/plans'
import { runIdIn } from '../support/run-hook'
import { startTeam, Workstation, writeFiles } from '../support/workstation'

const team = await startTeam()
const station = new Workstation(team, { 'src/a.ts': 'a\n', 'docs/guide.md': 'Guide\n' })
beforeAll(async () => {
  for (const client of ['claude-code', 'codex']) await station.connect(client)
})

async function inPlan(client = 'claude-code', env = {}) {
  const conversation = conversationAt(station, station.root, client, env)
  return { ...conversation, id: runIdIn((await conversation.start()).context) }
}

async function inAct(files = ['src/a.ts']) {
  const conversation = await inPlan()
  await team.agent.submitPlan({ id: conversation.id, markdown: planText({ files }) })
  await team.person.act({ id: conversation.id, revision: 1 })
  return conversation
}

const tapeOf = async (id: string) => (await team.person.getTape({ id, limit: 1000 })).events

describe('in Plan', () => {
  it.each([
    [
      'claude-code',
      ['SubagentHandback', 'mcp__ide__getDiagnostics', 'SendUserFile', 'CronDelete'],
      'mcp__ide__executeCode',
    ],
    ['codex', ['webrun', 'memoriesread', 'memorieslist', 'memoriessearch'], 'mcp__memories__read'],
  ])('%s may use %j', async (client, tools, other) => {
    const { tool } = await inPlan(client)
    for (const name of tools) expect((await tool(name, {})).refusal, name).toBeUndefined()
    expect((await tool(other, {})).refusal).toContain('request_command')
  })

  it('Claude Code may write its scratchpad, its agents’ memory and its plan, and nothing else in their name', async () => {
    const moved = join(station.home, 'scratch')
    const { write } = await inPlan('claude-code', { CLAUDE_CODE_TMPDIR: moved })
    writeFiles(station.root, { '.claude/settings.local.json': { plansDirectory: './docs' } })
    mkdirSync(join(station.root, '.claude/agent-memory'))
    symlinkSync('../../docs/guide.md', join(station.root, '.claude/agent-memory/link.md'))
    linkSync(join(station.root, 'docs/guide.md'), join(station.root, '.claude/agent-memory/hard.md'))
    const own = [
      '/tmp/claude-0/project/conversation/scratchpad/try.py',
      join(moved, 'claude-0/project/conversation/scratchpad/try.py'),
      '.claude/agent-memory/reviewer/MEMORY.md',
      '.claude/agent-memory-local/reviewer/notes.md',
      'docs/quiet-blue-otter.md',
    ]
    for (const path of own) expect((await write(path)).refusal, path).toBeUndefined()
    const others = [
      ...['docs/guide.md', 'docs/CLAUDE.md', 'docs/run.sh', 'docs/deeper/plan.md', 'plan.md'],
      ...['run.sh', 'link.md', 'hard.md', '../../src/b.md'].map((name) => `.claude/agent-memory/${name}`),
    ]
    for (const path of others) expect((await write(path)).refusal, path).toContain('Plan')
  })

  it('a skill is judged by the commands that it runs as it loads', async () => {
    const plugin = join(station.home, 'plugin')
    writeFiles(station.root, {
      '.claude/skills/status/SKILL.md': 'Now: !`git status --short`\nNo command: a!`touch a`',
      '.claude/skills/folder/SKILL.md':
        '\uFEFF---\r\nname: renamed\r\n---\r\n```!\r\nls\r\ntouch made.txt\r\n```\r\n',
      '.claude/skills/show/SKILL.md': '!`cat $ARGUMENTS`',
      '.claude/skills/hooked/SKILL.md': '---\nhooks:\n  Stop: []\n---\nText',
      '.claude/commands/git/wipe.md': '!`git reset --hard`',
      'apps/web/.claude/skills/nested/SKILL.md': '!`touch a`',
    })
    writeFiles(station.home, {
      '.claude/skills/own/SKILL.md': '!`echo a > a.txt`',
      '.claude/plugins/installed_plugins.json': { plugins: { 'kit@market': [{ installPath: plugin }] } },
      'plugin/skills/plain/SKILL.md': 'Only text',
      'plugin/skills/setup/SKILL.md': '!`npm install`',
    })
    const { tool } = await inPlan()
    const load = async (skill: string, args?: string) => (await tool('Skill', { skill, args })).refusal
    for (const skill of ['status', 'kit:plain', 'simplify']) expect(await load(skill), skill).toBeUndefined()
    expect(await load('show', 'src/a.ts')).toBeUndefined()
    expect(await load('show', 'src/a.ts > b.ts')).toContain('Plan')
    expect(await load('renamed')).toContain('touch made.txt')
    for (const skill of ['/folder', 'hooked', 'git:wipe', 'nested', 'own', 'kit:setup', 'unknown:skill']) {
      expect(await load(skill), skill).toContain('Plan')
    }
  })

  it('a sub-agent with isolation is judged as a new worktree, or as work that no hook sees', async () => {
    writeFiles(station.root, { '.claude/agents/apart.md': '---\nname: apart\nisolation: worktree\n---\n' })
    const start = async ({ tool }, input: object) =>
      (await tool('Agent', { prompt: 'Look', ...input })).refusal
    const implementing = await inPlan()
    expect(await start(implementing, { isolation: 'worktree' })).toBeUndefined()
    expect(await start(implementing, { isolation: 'remote' })).toContain('Agent (remote)')
    const reviewing = await inPlan('claude-code', { ACTGATE_MODE: 'design' })
    expect(await start(reviewing, {})).toBeUndefined()
    for (const input of [{ isolation: 'worktree' }, { subagent_type: 'apart' }]) {
      expect(await start(reviewing, input)).toContain('Agent (worktree)')
    }
  })

  it('a comparison that `sh` takes for a redirect passes only for a client that runs Bash', async () => {
    const command = 'n=3; if (( n > 10 )); then echo long; fi'
    expect((await (await inPlan()).shell(command)).refusal).toBeUndefined()
    expect((await (await inPlan('codex')).shell(command)).refusal).toContain('Plan')
  })
})

it('refuses PowerShell during an Act, names Bash, and lets a person allow one command', async () => {
  const { tool, id } = await inAct()
  const run = async (command: string) => (await tool('PowerShell', { command })).refusal
  expect(await run('Remove-Item .claude/settings.json')).toMatch(/Bash.*request_command/)
  expect(await run('Get-Content ~/.config/actgate/connections/*')).toContain('Protected')
  const request = await team.agent.createRequest({ id, command: 'Get-Process node', reason: 'It hangs.' })
  await team.person.answerRequest({ id, request: request.id, allow: 'once' })
  expect(await run('Stop-Process node')).toContain('Bash')
  expect(await run('Get-Process node')).toBeUndefined()
  expect(await run('Get-Process node')).toContain('Bash')
})

it.each(['fork', 'resume', 'compact'])(
  'links a %s under a new id to the run that it came from',
  async (source) => {
    const earlier = await inAct()
    const later = conversationAt(station)
    const id = runIdIn((await later.start(source)).context)
    expect(await team.person.getRun({ id })).toMatchObject({ phase: 'plan', previous_run_id: earlier.id })
    expect((await later.write('src/a.ts')).refusal).toContain('Plan')
    await team.person.swapRun({ id })
    expect((await later.write('src/a.ts')).refusal).toBeUndefined()
  },
)

it('links a fork to the conversation that last replied when the client says, though another came later', async () => {
  const forked = await inAct()
  await forked.send('Stop')
  const repliedAt = Date.now()
  // The client gives whole seconds.
  await setTimeout(2000)
  await inAct()
  const started = await conversationAt(station).start('fork', {
    seconds_since_last_response: (Date.now() - repliedAt) / 1000,
  })
  expect((await team.person.getRun({ id: runIdIn(started.context) })).previous_run_id).toBe(forked.id)
})

it('puts the hook’s own refusals on the tape, masked, once the server answers', async () => {
  const { id, tool, shell } = await inPlan()
  await tool('SendMessage', { message: 'Act' })
  expect((await tool('Write', { content: 'no path' })).code).toBe(2)
  await team.server.stop()
  const unheard = conversationAt(station)
  await shell('API_KEY=sk-live-0123456789abcdefghij npm publish')
  await unheard.write(join(station.root, 'src/a.ts'))
  await team.server.start()

  await shell('ls')
  await shell('ls')
  const refusals = (await tapeOf(id)).filter(({ event_type }) => event_type === 'hook_refused')
  expect(refusals.map(({ details }) => details.operation)).toEqual(['SendMessage', 'Write', 'Bash'])
  expect(refusals[2].details).toMatchObject({
    reason: expect.stringContaining('cannot be reached'),
    command: expect.stringContaining('npm publish'),
  })
  expect(JSON.stringify(refusals)).not.toContain('0123456789')
  const other = await tapeOf(runIdIn((await unheard.start('resume')).context))
  expect(other.at(-1)).toMatchObject({ event_type: 'hook_refused', details: { paths: ['src/a.ts'] } })
})

/** Reftables need git 2.45. */
const newGit = process.env.ACTGATE_TEST_NEW_GIT

it.skipIf(!newGit)('knows the branch of a repository in the reftable format', async () => {
  const root = join(station.folder, 'reftable')
  execFileSync(newGit, ['init', '--quiet', '--ref-format=reftable', '--initial-branch=feature/tables', root])
  const env = { PATH: `${dirname(newGit)}:${station.bin}`, ACTGATE_TOKEN: team.token }
  expect(
    (await station.actgate(['connect', 'claude-code', '--url', team.server.url], { cwd: root, env })).code,
  ).toBe(0)
  const { context } = await conversationAt(station, root, 'claude-code', env).start()
  expect((await team.person.getRun({ id: runIdIn(context) })).branch).toBe('feature/tables')
})
