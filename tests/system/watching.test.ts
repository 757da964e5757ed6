import { expect, test } from 'vitest'
import { actingConversation, shellIn } from '../support/acting-conversation'
import { conversationAt } from '../support/installed-hooks'
import { startRelay } from '../support/relay'
import { runIdIn } from '../support/run-hook'
import { runCli } from '../support/server'
import { startTeam, Workstation } from '../support/workstation'

const team = await startTeam()

async function connected(files = ['src/'], env = {}) {
  const station = new Workstation(team, {
    'src/a.ts': 'a\n',
    'README.md': 'readme\n',
    '.gitignore': 'dist/\n',
  })
  await station.connect('claude-code')
  const sh = (script: string) => shellIn(station, script)
  sh('git checkout -qb feature')
  return { station, sh, agent: await actingConversation(station, files, env) }
}

async function through(options = {}) {
  const relay = await startRelay(team.server.url, options)
  return { relay, ...(await connected(['src/'], { ACTGATE_URL: relay.url, ACTGATE_TOKEN: team.token })) }
}

test('an edit makes two requests, and one of an ignored file outside the scope is still allowed', async () => {
  const { relay, agent } = await through()
  await agent.tool('Read', { file_path: 'src/a.ts' })
  const before = relay.requests
  await agent.call('Write', { file_path: 'src/new.ts', content: 'new\n' }, 'echo new > src/new.ts')
  expect(relay.requests - before).toBe(2)
  expect(
    (await agent.call('Write', { file_path: 'dist/x.js' }, 'mkdir dist; echo 1 > dist/x.js')).refusal,
  ).toBeUndefined()
  expect((await agent.write('README.md')).refusal).toContain('README.md')
  await agent.send('Stop')
  expect((await team.person.getChanges({ id: agent.id })).files).toMatchObject([{ path: 'src/new.ts' }])
  expect(await agent.run()).toMatchObject({ violation_count: 1 })
})

test("a formatter's report of 400 files arrives over 512 kbit/s", { timeout: 120_000 }, async () => {
  const { sh, agent } = await through({ uplinkBitsPerSecond: 512_000 })
  sh(
    'for n in $(seq 400); do seq -f "const value_$n_%g = compute( 1 )" 30 > src/$n.ts; done; git add -A; git commit -qm Files',
  )
  await agent.send('Stop')
  await agent.script("sed -i 's/( 1 )/(1)/' src/*.ts")
  expect((await agent.write('src/a.ts')).refusal).toBeUndefined()
  expect(await team.person.getNetChange({ id: agent.id })).toMatchObject({
    additions: 12_000,
    deletions: 12_000,
  })
})

test('a command in another worktree is watched', async () => {
  const { sh, agent } = await connected()
  sh('git worktree add -q ../other')
  await agent.command('cd ../other && sed -i s/a/b/ src/a.ts')
  const { context } = await agent.call(
    'Bash',
    { command: 'cd ../other && ./task' },
    'echo 1 >> ../other/README.md',
  )
  expect(context).toContain('README.md')
  expect((await team.person.getNetChange({ id: agent.id })).files).toMatchObject([
    { drift: true },
    { path: 'src/a.ts' },
  ])
})

test('a folder that holds nothing but drift may be removed, and one with a file of the person may not', async () => {
  const { sh, agent } = await connected()
  await agent.script(
    'mkdir -p venv/lib venv/bin kept; echo 1 > venv/lib/x.py; ln -s /usr/bin/env venv/bin/python; echo 1 > kept/x',
  )
  sh('sleep 0.1; echo mine > kept/notes; sleep 0.1')
  expect((await agent.command('rm -rf kept')).refusal).toContain('kept')
  expect((await agent.command('rm -rf venv')).refusal).toBeUndefined()
  expect(await agent.run()).toMatchObject({ open_drift_count: 1 })
})

test("taking the hooks out of the user's settings is drift, and other changes to them are not", async () => {
  const { agent } = await connected()
  await agent.script(`sed -i '1s/{/{"model":"other",/' ~/.claude/settings.json`)
  expect(await agent.run()).toMatchObject({ open_drift_count: 0 })
  const { context } = await agent.script(`sed -i '1s/{/{"disableAllHooks":true,/' ~/.claude/settings.json`)
  expect(context).toContain('~/.claude/settings.json')
  await agent.script(`sed -i 's/"disableAllHooks":true,//' ~/.claude/settings.json`)
  expect(await agent.run()).toMatchObject({ open_drift_count: 0 })
})

test('a file that changes after its conversation was closed in mid-command is unattributed', async () => {
  const { station, sh, agent } = await connected()
  await agent.shell('./task')
  await agent.send('SessionEnd', { reason: 'other' })
  sh('echo later >> src/a.ts')
  const { id } = await actingConversation(station, ['src/'])
  expect((await team.person.listUnaccounted({ id })).unattributed).toMatchObject([{ path: 'src/a.ts' }])
})

test('a check names the line, leads with the receipt in Markdown, and passes after one claim', async () => {
  const { station, sh, agent } = await connected()
  const token = `ghp_${'a1B2'.repeat(9)}`
  sh(`echo 'backdoor("${token}")' >> src/a.ts; echo mine > mine.txt`)
  await agent.script('echo approved >> src/a.ts; git add -A; git commit -qm Work')
  const call = { tool_name: 'Bash', tool_input: { command: 'npm test' }, tool_use_id: 'test' }
  await agent.send('PreToolUse', call)
  await agent.send('PostToolUseFailure', { ...call, error: 'Exit code 3\nIt broke' })
  const actgate = (args: string[], env = {}) =>
    runCli(args, { cwd: station.root, env: { ...station.env, ...env } })

  const { code, stdout } = await actgate(['check', '--base', 'main'])
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(
      /^edited +modified +src\/a\.ts +\(line 2 added\)\n +2 \+ backdoor\("\[masked\]"\)$/m,
    ),
  ])
  expect((await actgate(['check', '--base', 'main', '--markdown'])).stdout).toMatch(
    /^### Actgate\n\n\*\*.*receipt.*\n\n- Approved by .*\n- 1 file changed, \+1 −0\n[^|]*`npm test` \*\*failed\*\* with exit code 3[^|]*\| Verdict/,
  )
  expect((await actgate(['claim', '--base', 'main'])).stderr).toMatch(/Claim them at http\S+\/checks\//)
  await actgate(['claim', '--base', 'main'], {
    ACTGATE_URL: team.server.url,
    ACTGATE_TOKEN: team.personalToken,
  })
  expect((await actgate(['check', '--base', 'main'])).code).toBe(0)
})

test('in a project that is only watched, the hook asks for no plan and lets an edit pass, and check passes', async () => {
  const project = await team.person.createProject({ name: 'on trial' })
  await team.person.updatePolicy({ project: project.id, enforcement: 'watch' })
  const { token } = await team.person.createToken({ project: project.id })
  const station = new Workstation(
    { ...team, token },
    { 'src/a.ts': 'a\n', 'lib/b.ts': 'b\n', 'old/c.ts': 'c\n' },
  )
  await station.connect('claude-code')
  shellIn(station, 'git checkout -qb feature; echo mine > lib/draft.ts')
  const agent = conversationAt(station)
  const { context } = await agent.start()
  expect([context.includes('only watches'), context.includes('submit_plan')]).toEqual([true, false])

  const call = {
    tool_name: 'Write',
    tool_input: { file_path: 'src/a.ts', content: 'b\n' },
    tool_use_id: 'one',
  }
  expect((await agent.send('PreToolUse', call)).refusal).toBeUndefined()
  shellIn(station, 'echo b > src/a.ts')
  await agent.send('PostToolUse', { ...call, tool_response: {} })
  expect((await agent.write('.git/config')).refusal).toContain('.git/config')
  for (const command of ['rm -rf lib', 'rm lib/*'])
    expect((await agent.shell(command)).refusal, command).toContain('lib/draft.ts')
  for (const command of ['rm -rf old node_modules', 'git restore src/a.ts'])
    expect((await agent.shell(command)).refusal, command).toBeUndefined()
  expect((await agent.shell('git push --force')).refusal).toBeDefined()
  await agent.send('Stop')
  expect(await team.person.getNetChange({ id: runIdIn(context) })).toMatchObject({
    additions: 1,
    deletions: 1,
  })

  shellIn(station, 'git commit -qam Change')
  expect(await station.actgate(['check', '--base', 'main'])).toMatchObject({
    code: 0,
    data: { watched: true },
  })
})
