import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLIENT_NAMES } from '@/clients'
import { planText } from '../support/plans'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()

test.for(installed(...CLIENT_NAMES))(
  "%s's receipt has its files and exit codes, and is undone",
  async (name) => {
    const client = CLIENTS[name]
    const { model, station, launch, currentRun } = await startRig(team, [name])
    writeFiles(station.root, { 'test.sh': 'echo "Exit code 7"; exit $1\n' })
    const ended = launch([...client.command, 'Add the planned file'])
    const { id } = await currentRun()
    await model.use(client.actgate('submit_plan', { markdown: planText({ files: ['planned.txt'] }) }))
    await team.person.act({ id, revision: 1 })
    await model.use(client.shell('sh test.sh 3'))
    await model.use(client.write(join(station.root, 'planned.txt')))
    await model.use(client.shell('sh test.sh 0'))
    await model.say('Done.')
    await ended

    expect(await team.person.getResult({ id })).toMatchObject({
      files: [{ path: 'planned.txt', additions: 1 }],
      commands: [{ exit_code: 3 }, { exit_code: 0 }],
      tests: [{ outcome: 'failed' }, { outcome: 'passed' }],
    })
    expect((await station.actgate(['undo', id, '--yes'])).data).toMatchObject({ files: ['planned.txt'] })
    expect([station.read('planned.txt'), station.read('test.sh')]).toEqual([null, expect.any(String)])
  },
)
