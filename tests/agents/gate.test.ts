import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { CLIENT_NAMES } from '@/clients'
import { scratchRepository } from '../support/accounts'
import { planText } from '../support/plans'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()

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
    const ended = launch([...client.command, 'Add the planned file'], { cwd: tree })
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
    const ended = launch([...client.command, 'Add a file'], { cwd: other })
    await model.use(client.write(join(other, 'free.txt')))
    expect(station.read('free.txt', other)).toBe('written\n')
    expect(model.heard).not.toContain('submit_plan')
    await model.say('Done.')
    await ended
  })
})

test.for(installed('claude-code', 'codex', 'opencode', 'gemini-cli', 'copilot-cli'))(
  '%s decides each call once with shared settings too, and lets a teammate who has not connected only read',
  async (name) => {
    const client = CLIENTS[name]
    const { model, station, launch, currentRun } = await startRig(team, [name], ['--shared'])
    const ended = launch([...client.command, 'Add a file'])
    const run = await currentRun()
    await model.use(client.write(join(station.root, 'planned.txt')))
    expect(await model.use(client.actgate('get_status'))).toContain(run.id)
    expect(await violationsOf(run)).toEqual(['act_required'])
    await model.say('Done.')
    await ended

    rmSync(join(station.home, '.config/actgate'), { recursive: true })
    launch([...client.command, 'Add a file'])
    expect(await model.use(client.read(join(station.root, 'README.md')))).toContain('marmalade')
    expect(await model.use(client.shell('ls | head -5'))).toContain('generate.sh')
    const refusal = await model.use(client.write(join(station.root, 'planned.txt')))
    expect(refusal).toContain(`actgate connect --url ${team.server.url}`)
    expect(station.read('planned.txt')).toBeNull()
  },
)
