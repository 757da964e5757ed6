import { join } from 'node:path'
import { expect, test } from 'vitest'
import { HANDOFF, planText } from '../support/plans'
import { ACTGATE_BIN } from '../support/server'
import { startTeam } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const RUN = [process.execPath, ACTGATE_BIN, 'run', '--json']
const TASK = '--help $(touch injected.txt) implement "the greeting"'

const team = await startTeam()

const PAIRS = installed('claude-code', 'codex').map((agent, index, both) => [agent, both.at(index - 1)])

test.for(PAIRS)('%s plans and %s executes, through a handoff', async ([agent, executor]) => {
  const { model, station, launch, currentRun } = await startRig(team, [agent, executor])
  const [init, execute] = [CLIENTS[agent], CLIENTS[executor]]
  const clients = ['--agent', agent, '--executor', executor]

  const first = launch([...RUN, ...clients, '--wait', '0', '--', TASK])
  const { id } = await currentRun()
  expect(model.heard).toContain(JSON.stringify(TASK).slice(1, -1))
  await model.use(init.actgate('submit_plan', { markdown: planText({ files: ['planned.txt'] }) }))
  await model.say('The plan is ready.')
  expect(await first).toMatchObject({ code: 3, stdout: expect.stringContaining('"awaiting_act"') })

  await team.person.act({ id, revision: 1 })
  const second = launch([...RUN, ...clients, '--resume', id])
  expect(await currentRun()).toMatchObject({ id, phase: 'act' })
  expect(model.heard).toContain('the greeting')
  await model.use(
    execute.actgate('report_result', { status: 'need_layer1_fix', context_for_handoff: HANDOFF }),
  )
  await model.say('Handed back.')

  expect(await model.listen()).toContain(HANDOFF.trigger_reason)
  await model.use(init.actgate('submit_plan', { markdown: planText({ files: ['planned.txt', 'name.txt'] }) }))
  await model.say('The plan is revised.')
  await team.person.act({ id, revision: 2 })

  await model.use(execute.write(join(station.root, 'name.txt')))
  await model.use(execute.actgate('report_result', { status: 'completed' }))
  await model.say('Done.')
  const { code, stdout } = await second
  expect(JSON.parse(stdout)).toMatchObject({
    outcome: 'completed',
    run: { handoff_count: 1, violation_count: 0 },
  })
  expect(code).toBe(0)
  expect(station.git('status', '--porcelain')).toBe('?? name.txt')
})

test.for(installed('opencode', 'gemini-cli', 'copilot-cli', 'dsh'))(
  '%s plans and then executes',
  async (name) => {
    const { model, station, launch, currentRun } = await startRig(team, [name])
    const client = CLIENTS[name]
    const ended = launch([...RUN, '--agent', name, '--', TASK])
    const { id } = await currentRun()
    await model.use(client.actgate('submit_plan', { markdown: planText({ files: ['planned.txt'] }) }))
    await model.say('The plan is ready.')
    await team.person.act({ id, revision: 1 })

    await model.use(client.shell('echo written > planned.txt'))
    await model.use(client.actgate('report_result', { status: 'completed' }))
    await model.say('Done.')
    expect(await ended).toMatchObject({ code: 0 })
    expect(station.git('status', '--porcelain')).toBe('?? planned.txt')
  },
)
