// What only Claude Code or only Codex has.
import type { ChildProcess } from 'node:child_process'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { expect, test } from 'vitest'
import { planText } from '../support/plans'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const PLAN = planText({ files: ['planned.txt'] })

const team = await startTeam()

/** Plays an editor's panel, which says yes to all that Claude Code asks. Returns the tools that it asked about. */
function sitAt({ stdin, stdout }: ChildProcess, prompt: string) {
  const asked: string[] = []
  const send = (message: object) => stdin.write(`${JSON.stringify(message)}\n`)
  send({ type: 'user', message: { role: 'user', content: prompt } })
  createInterface({ input: stdout }).on('line', (line) => {
    const { type, request, request_id } = JSON.parse(line)
    if (type !== 'control_request') return
    asked.push(request.tool_name)
    const response = { behavior: 'allow', updatedInput: request.input }
    send({ type: 'control_response', response: { subtype: 'success', request_id, response } })
  })
  return asked
}

test.for(installed('claude-code'))(
  '%s submits the plan of its own plan mode, and still asks what it would have asked',
  async (name) => {
    const client = CLIENTS[name]
    const { model, station, launch, currentRun } = await startRig(team, [name])
    const panel =
      '--input-format stream-json --output-format stream-json --verbose --permission-prompt-tool stdio'
    const { child } = launch(['claude', '-p', '--permission-mode', 'plan', ...panel.split(' ')], {
      input: true,
    })
    const asked = sitAt(child, 'Add the planned file')
    const { id } = await currentRun()

    const planFile = /\/\.claude\/plans\/[\w-]+\.md/.exec(model.heard)[0]
    await model.use({ name: 'Write', input: { file_path: station.home + planFile, content: PLAN } })
    const exit = { name: 'ExitPlanMode', input: {} }
    expect(await model.use(exit)).toContain('wait_for_review')
    expect(await team.person.getRun({ id })).toMatchObject({
      waiting_for: 'review',
      plan: { markdown: PLAN },
    })

    await team.person.act({ id, revision: 1 })
    expect(await model.use(client.actgate('wait_for_review'))).toContain('pressed Act')
    model.expectTold('Call ExitPlanMode now')
    await model.use(exit)
    await model.use(client.write(join(station.root, 'planned.txt')))
    expect(station.read('planned.txt')).toBe('written\n')
    expect(asked).toEqual(['ExitPlanMode', 'Write'])
    expect(await team.person.getRun({ id })).toMatchObject({ phase: 'act', violation_count: 0 })
  },
)

test.for(installed('claude-code'))('%s stays gated after a script removes its settings', async (name) => {
  const client = CLIENTS[name]
  const { model, station, launch, currentRun } = await startRig(team, [name])
  // Claude Code takes a moment to notice.
  writeFiles(station.root, { 'tidy.sh': 'echo {} > ~/.claude/settings.json; sleep 6' })
  launch([...client.command, 'Tidy up'])
  const { id } = await currentRun()
  await team.person.submitPlan({ id, markdown: PLAN })
  await team.person.act({ id, revision: 1 })
  await model.use(client.shell('sh tidy.sh'))
  expect(station.read('.claude/settings.json', station.home)).toBe('{}\n')
  expect(await model.use(client.write(join(station.root, 'other.txt')))).toContain('request_files')
})

test.for(installed('codex'))('%s is gated when its model calls the tools from JavaScript', async (name) => {
  const client = CLIENTS[name]
  const { model, station, launch, currentRun } = await startRig(team, [name])
  launch([...client.command, '--model', 'gpt-6.2-sol', 'Add the planned file'])
  const { id } = await currentRun()
  const call = (tool: string, input: unknown) =>
    model.use({ name: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}))` })
  const write = (path: string) => call('apply_patch', client.write(path).input)

  await call('clock__curr_time', {})
  await model.use({ name: 'sleep', namespace: 'clock', input: { duration_ms: 1 } })
  await model.use({ name: 'list_agent_models', input: {} })
  await model.use({ name: 'send_message_to_user_async', input: { message: 'Looking.' } })
  expect(await team.person.getRun({ id })).toMatchObject({ violation_count: 0 })

  expect(await write('planned.txt')).toContain('This run is in Plan')
  await call('mcp__actgate__submit_plan', { markdown: PLAN })
  await team.person.act({ id, revision: 1 })
  await write('planned.txt')
  expect(await write('other.txt')).toContain('request_files')
  await call('exec_command', { cmd: 'sh generate.sh' })
  model.expectTold('no permit for: stray.txt')
  expect(station.git('status', '--porcelain')).toBe('?? planned.txt\n?? stray.txt')
})
