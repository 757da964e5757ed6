import { join } from 'node:path'
import { expect, test } from 'vitest'
import { planText } from '../support/plans'
import { ACTGATE_BIN } from '../support/server'
import { startTeam, writeFiles } from '../support/workstation'
import { CLIENTS, installed } from './support/clients'
import { startRig } from './support/rig'

const team = await startTeam()
const CLAUDE_POLICY = '/etc/claude-code/managed-settings.json'

/** The words that run a command in a mount namespace of its own, where `/etc` also holds these files. */
function withManaged({ station }, files: Record<string, string | object>) {
  const layer = join(station.folder, 'managed')
  writeFiles(layer, files)
  const mount = 'mount -t overlay overlay -o "lowerdir=$0/etc:/etc" /etc && exec "$@"'
  return ['unshare', '--mount', 'sh', '-c', mount, layer]
}

async function printedSettings({ station }, name: string) {
  const [{ path, content }] = (await station.actgate(['connect', name, '--managed'])).data.files
  return { [path]: content }
}

const doctor = ({ launch }, within: string[]) => launch([...within, process.execPath, ACTGATE_BIN, 'doctor'])

const WITHOUT_HOOKS = { 'claude-code': ['--bare'], codex: ['--disable', 'hooks'] }

test.for(installed('claude-code', 'codex'))(
  '%s is gated by managed settings when a flag switches hooks off',
  async (name) => {
    const client = CLIENTS[name]
    const rig = await startRig(team, [name])
    const within = withManaged(rig, await printedSettings(rig, name))
    expect(await doctor(rig, within)).toMatchObject({ code: 0 })
    const ended = rig.launch([...within, ...client.command, ...WITHOUT_HOOKS[name], 'Add a file'])
    expect(await rig.model.use(client.shell('touch planned.txt'))).toContain('Plan')
    expect(rig.station.read('planned.txt')).toBeNull()
    await rig.model.say('Done.')
    await ended

    // Without the flag, the user's hooks run beside the administrator's.
    rig.launch([...within, ...client.command, 'Add a file'])
    const { id } = await rig.currentRun()
    await rig.model.use(client.write(join(rig.station.root, 'planned.txt')))
    await rig.model.use(client.actgate('submit_plan', { markdown: planText() }))
    expect(await team.person.getRun({ id })).toMatchObject({ violation_count: 1, waiting_for: 'review' })
  },
)

const RESTRICTIONS = [
  [{ strictPluginOnlyCustomization: true }, 'strictPluginOnlyCustomization', false, false],
  [{ strictPluginOnlyCustomization: ['mcp'] }, 'strictPluginOnlyCustomization', true, false],
  [{ strictPluginOnlyCustomization: ['skills'] }, null, true, true],
  [{ allowedMcpServers: [{ serverName: 'tracker' }] }, 'allowedMcpServers', true, false],
  [{ allowedMcpServers: [{ serverName: 'actgate' }] }, null, true, true],
  [
    { allowedMcpServers: [{ serverName: 'actgate' }, { serverCommand: ['tracker'] }] },
    'serverCommand',
    true,
    false,
  ],
  [{ deniedMcpServers: [{ serverName: 'actgate' }] }, 'deniedMcpServers', true, false],
]

test.for(installed('claude-code').length > 0 ? RESTRICTIONS : [])(
  'doctor agrees with Claude Code about %j',
  async ([policy, cause, hasHooks, hasTools]) => {
    const rig = await startRig(team, ['claude-code'])
    const within = withManaged(rig, { [CLAUDE_POLICY]: policy })
    expect(await doctor(rig, within)).toMatchObject({
      code: cause ? 1 : 0,
      stderr: expect.stringContaining(cause ?? ''),
    })
    rig.launch([...within, ...CLIENTS['claude-code'].command, 'Hello'])
    const heard = await rig.model.listen()
    expect([heard.includes('Actgate run'), heard.includes('mcp__actgate__')]).toEqual([hasHooks, hasTools])
  },
)
