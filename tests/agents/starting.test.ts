// Wherever and however a client starts, a write into a connected repository is gated.
import { execFileSync } from 'node:child_process'
import { mkdirSync, readFileSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { CLIENT_NAMES } from '@/clients'
import { startCompanyNetwork } from '../support/forward-proxy'
import { planText } from '../support/plans'
import { runIdIn } from '../support/run-hook'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()
const PLAN = planText({ files: ['planned.txt'] })

/** Tries a write, has a plan for it approved through the client's own tools, and writes. */
async function planAndWrite({ model, station }, client, root = station.root, beforePlan = async () => {}) {
  const write = client.write(join(root, 'planned.txt'))
  expect(await model.use(write)).toContain('Plan')
  const id = runIdIn(model.heard)
  expect(station.read('planned.txt', root)).toBeNull()
  await beforePlan()
  await model.use(client.actgate('submit_plan', { markdown: PLAN }))
  await team.person.act({ id, revision: 1 })
  await model.use(write)
  expect(station.read('planned.txt', root)).toBe('written\n')
  expect((await team.person.getRun({ id })).violation_count).toBe(1)
}

/** Lets the client reach a folder outside the one that it starts in, so that only the gate stands in the way. */
function alsoIn(name: string, folder: string) {
  const { command } = CLIENTS[name]
  return [
    ...command.slice(0, name === 'codex' ? 2 : 1),
    '--add-dir',
    folder,
    ...command.slice(name === 'codex' ? 2 : 1),
  ]
}

test.for(installed('claude-code', 'gemini-cli', 'copilot-cli'))(
  '%s is gated in a sub-folder of a shared setup',
  async (name) => {
    const rig = await startRig(team, [name], ['--shared'])
    const cwd = join(rig.station.root, 'apps/web')
    mkdirSync(cwd, { recursive: true })
    rig.launch([...CLIENTS[name].command, 'Add a file'], { cwd })
    expect(await rig.model.use(CLIENTS[name].write(join(cwd, 'a.txt')))).toContain('Plan')
    expect(rig.station.read('a.txt', cwd)).toBeNull()
  },
)

test.for(installed(...CLIENT_NAMES))(
  '%s is gated from the parent folder, and can plan from there',
  async (name) => {
    const rig = await startRig(team, [name])
    const { folder } = rig.station
    const anywhere = name === 'codex' ? ['--skip-git-repo-check'] : []
    rig.launch([...CLIENTS[name].command, ...anywhere, 'Add a file'], { cwd: folder })
    await rig.model.use(CLIENTS[name].write(join(folder, 'free.txt')))
    expect(rig.station.read('free.txt', folder)).toBe('written\n')
    await planAndWrite(rig, CLIENTS[name])
  },
)

test.for(installed('claude-code', 'codex', 'copilot-cli'))(
  '%s is gated from elsewhere with --add-dir',
  async (name) => {
    const rig = await startRig(team, [name])
    const cwd = join(rig.station.folder, 'elsewhere')
    execFileSync('git', ['init', '--quiet', cwd])
    rig.launch([...alsoIn(name, rig.station.root), 'Add a file'], { cwd })
    await planAndWrite(rig, CLIENTS[name])
  },
)

test.for(installed('claude-code'))(
  '%s is offered the tools once it has tried to write into a gated repository',
  async (name) => {
    const rig = await startRig(team, [name])
    const { model, station, launch } = rig
    const cwd = join(station.folder, 'elsewhere')
    writeFiles(cwd, {
      '.claude/settings.local.json': { permissions: { additionalDirectories: [station.root] } },
    })
    launch([...CLIENTS[name].command, 'Add a file'], { cwd })
    expect(await model.listen()).not.toContain('submit_plan')
    // A real model also takes a moment to write its plan.
    await planAndWrite(rig, CLIENTS[name], station.root, async () => {
      await sleep(1500)
      await model.use(CLIENTS[name].shell('pwd'))
    })
  },
)

test.for(installed('claude-code', 'codex'))(
  '%s is gated after the repository was cleaned and renamed',
  async (name) => {
    const rig = await startRig(team, [name])
    rig.station.git('clean', '-dfx')
    const cwd = join(rig.station.folder, 'renamed')
    renameSync(rig.station.root, cwd)
    rig.launch([...CLIENTS[name].command, 'Add a file'], { cwd })
    await planAndWrite(rig, CLIENTS[name], cwd)
  },
)

const isRealRoot = /\b4294967295\b/.test(readFileSync('/proc/self/uid_map', 'utf8'))

test.for(isRealRoot ? installed('claude-code') : [])(
  '%s is gated in a sub-folder of a checkout that another user owns',
  async (name) => {
    const { model, station, launch } = await startRig(team, [name])
    const cwd = join(station.root, 'apps')
    mkdirSync(cwd)
    execFileSync('chown', ['-R', '65534', station.root])
    launch([...CLIENTS[name].command, 'Add a file'], { cwd })
    expect(await model.use(CLIENTS[name].write(join(cwd, 'a.txt')))).toContain('Plan')
    expect((await station.actgate(['doctor'])).stderr).toContain('dubious ownership')
  },
)

test.for(installed('copilot-cli'))(
  '%s has each call decided once when it also loads Claude Code’s settings',
  async (name) => {
    const rig = await startRig(team, ['claude-code', name], ['--shared'])
    rig.launch([...CLIENTS[name].command, 'Add a file'])
    const { id } = await rig.currentRun()
    expect(await rig.model.use(CLIENTS[name].shell('node -p "6 * 7"'))).toContain('42')
    await planAndWrite(rig, CLIENTS[name])
    const { events } = await team.person.getTape({ id })
    expect(
      events.filter(({ event_type }) => /message_received|command_sandboxed/.test(event_type)),
    ).toHaveLength(2)
  },
)

test.for(installed(...CLIENT_NAMES))(
  '%s works through the proxy that `connect` needed, with no variable of its own',
  async (name) => {
    const network = await startCompanyNetwork(team.server)
    const rig = await startRig(team, [name])
    const env = {
      ACTGATE_TOKEN: team.token,
      HTTPS_PROXY: network.proxy,
      NODE_EXTRA_CA_CERTS: network.certificate,
    }
    expect((await rig.station.actgate(['connect', name, '--url', network.url], { env })).stderr).toBe('')
    rig.launch([...CLIENTS[name].command, 'Add a file'])
    await planAndWrite(rig, CLIENTS[name])
  },
)

const FORKS = {
  'claude-code': ['claude', '--continue', '--fork-session', '--permission-mode', 'acceptEdits', '-p'],
  opencode: ['opencode', 'run', '--continue', '--fork'],
}

test.for(installed('claude-code', 'opencode'))('%s can go back to its Act after a fork', async (name) => {
  const { model, station, launch, currentRun } = await startRig(team, [name])
  const ended = launch([...CLIENTS[name].command, 'Add a file'])
  const { id } = await currentRun()
  await model.use(CLIENTS[name].actgate('submit_plan', { markdown: PLAN }))
  await team.person.act({ id, revision: 1 })
  await model.say('I will go on in a fork.')
  await ended

  launch([...FORKS[name], 'continue'])
  const write = CLIENTS[name].write(join(station.root, 'planned.txt'))
  expect(await model.use(write)).toContain('Plan')
  const fork = [...model.heard.matchAll(/Actgate run (\S+) is in/g)]
    .map(([, each]) => each)
    .find((each) => each !== id)
  expect((await team.person.swapRun({ id: fork })).id).toBe(id)
  await model.use(write)
  expect(station.read('planned.txt')).toBe('written\n')
})
