import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { CLIENT_NAMES } from '@/cli/agents/clients'
import { scratchRepository } from '../support/accounts'
import { planText } from '../support/plans'
import { startTeam, type Team, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

let team: Team
beforeAll(async () => {
  team = await startTeam()
})

async function violationsOf(run: { id: string }) {
  const { violations } = await team.person.listViolations({})
  return violations
    .filter((each) => each.run_id === run.id)
    .map(({ code }) => code)
    .reverse()
}

describe.each(installed(...CLIENT_NAMES))('%s', (name) => {
  const client = CLIENTS[name]

  test('is held to its plan in a worktree made after connecting, and fails closed', async () => {
    const { model, station, launch, currentRun } = await startRig(team, [name])
    expect(station.git('status', '--porcelain')).toBe('')
    const tree = station.addWorktree()
    const ended = launch([...client.command, 'Add the planned file'], tree)
    const run = await currentRun()

    expect(await model.use(client.read(join(tree, 'README.md')))).toContain('marmalade')
    expect(await model.use(client.write(join(tree, 'planned.txt')))).toContain('Plan')
    expect(await model.use(client.shell('echo early > planned.txt'))).toContain('Plan')
    expect(station.read('planned.txt', tree)).toBeNull()

    await model.use(
      client.actgate('submit_plan', { markdown: planText({ files: ['planned.txt', 'late.txt'] }) }),
    )
    await team.person.act({ id: run.id, revision: 1 })
    expect(await model.use(client.actgate('wait_for_review'))).toContain('pressed Act')
    await model.use(client.write(join(tree, 'planned.txt')))
    expect(station.read('planned.txt', tree)).toBe('written\n')
    expect(await model.use(client.write(join(tree, 'other.txt')))).toContain('request_files')
    expect(station.read('other.txt', tree)).toBeNull()

    await team.server.stop()
    const refusal = await model.use(client.write(join(tree, 'late.txt'))).finally(() => team.server.start())
    expect(refusal).toContain('cannot be reached')
    expect(station.read('late.txt', tree)).toBeNull()

    await model.say('Done.')
    expect(await ended).toMatchObject({ code: 0 })
    expect(await violationsOf(run)).toEqual(['act_required', 'act_required', 'scope_violation'])
  })

  test('is left alone in a repository that is not connected', async () => {
    const { model, station, launch } = await startRig(team, [name])
    const other = scratchRepository().path
    writeFiles(station.home, { '.gemini/trustedFolders.json': { [other]: 'TRUST_FOLDER' } })
    const ended = launch([...client.command, 'Add a file'], other)
    await model.use(client.write(join(other, 'free.txt')))
    expect(station.read('free.txt', other)).toBe('written\n')
    expect(model.heard).not.toContain('submit_plan')
    await model.say('Done.')
    await ended
  })
})

describe.each(installed('claude-code', 'codex'))('%s', (name) => {
  const client = CLIENTS[name]

  test("shares its run with a sub-agent, and a script's write outside the scope is drift", async () => {
    const { model, station, launch, currentRun } = await startRig(team, [name])
    launch([...client.command, 'Generate the file'])
    const run = await currentRun()

    const parent = await model.begin(client.subagent('Write the file'))
    const write = await model.begin(client.write(join(station.root, 'planned.txt')), parent)
    expect(await model.resultOf(write)).toContain('Plan')
    await model.say('It was refused.', parent)
    await model.resultOf(parent)
    expect(station.read('planned.txt')).toBeNull()

    await model.use(client.actgate('submit_plan', { markdown: planText({ files: ['planned.txt'] }) }))
    await team.person.act({ id: run.id, revision: 1 })
    await model.use(client.shell('sh generate.sh'))
    expect(model.heard).toContain('stray.txt')
    await model.use(client.actgate('report_result', { status: 'completed' }))
    expect(await team.person.getRun({ id: run.id })).toMatchObject({ phase: 'act', open_drift_count: 1 })
    expect(await violationsOf(run)).toEqual(['act_required', 'drift_detected'])
  })
})

test.for(installed('claude-code'))('%s is gated by settings that are shared', async (name) => {
  const { model, station, launch, currentRun } = await startRig(team, [name], ['--shared'])
  // It takes no permission from a repository's settings until the person has trusted the folder.
  writeFiles(station.home, {
    '.claude.json': { projects: { [station.root]: { hasTrustDialogAccepted: true } } },
  })
  launch([...CLIENTS[name].command, 'Add a file'])
  const run = await currentRun()
  await model.use(CLIENTS[name].write(join(station.root, 'planned.txt')))
  expect(await model.use(CLIENTS[name].actgate('get_status'))).toContain(run.id)
  expect(await violationsOf(run)).toEqual(['act_required'])
})
