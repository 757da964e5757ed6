import { homedir } from 'node:os'
import { dirname, join, sep } from 'node:path'
import { removeJson, setJson } from '@/cli/connect/files/json'
import { listAt, valueAt } from '@/cli/connect/files/text'
import {
  addHooks,
  hasHooks,
  hookCommand,
  installedHooks,
  mcpServer,
  readSettings,
  removeHooks,
} from '@/cli/connect/hooks'
import type { ClientSetup, Placement } from '@/cli/connect/setup'
import type { Site } from '@/cli/connect/site'
import { realPath } from '@/cli/connection/checkout'
import { type Finding, failed, warning } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { GRANTS_READING, GRANTS_WORKING } from '@/cli/run/headless'
import { geminiCli } from './descriptor'
import { HOOK_FORMAT } from './hooks'

const CLIENT = geminiCli.name
const SERVER = ['mcpServers', 'actgate']

function userFolder(): string {
  return join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini')
}

function settingsFile(site: Site, placement: Placement): string {
  return join(placement === 'shared' ? join(site.root, '.gemini') : userFolder(), 'settings.json')
}

/** The strongest first. */
function layers(site: Site): string[] {
  const folder = process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli'
  const system = process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(folder, 'settings.json')
  return [
    system,
    settingsFile(site, 'shared'),
    settingsFile(site, 'user'),
    join(folder, 'system-defaults.json'),
  ]
}

function layerThatSwitchesOff(site: Site, keys: string[]): string | undefined {
  const deciding = layers(site).find((path) => valueAt(readSettings(path), keys) !== undefined)
  return deciding !== undefined && valueAt(readSettings(deciding), keys) === false ? deciding : undefined
}

function switchedOff(site: Site, settings: object): Finding[] {
  const commands = installedHooks(settings, CLIENT).map(({ hook }) => hook.command)
  const culprit =
    layerThatSwitchesOff(site, ['hooksConfig', 'enabled']) ??
    layers(site).find((path) =>
      listAt(readSettings(path), ['hooksConfig', 'disabled']).some((name) => commands.includes(String(name))),
    )
  return culprit ? [failed('enabled', `hooksConfig in ${culprit} switches the hooks off. Remove that.`)] : []
}

function folderTrust(site: Site): Finding[] {
  const rules = Object.entries(readSettings(join(userFolder(), 'trustedFolders.json')))
  const isTrusted = rules.some(([path, level]) => {
    const folder = realPath(level === 'TRUST_PARENT' ? dirname(path) : path)
    return level !== 'DO_NOT_TRUST' && (site.root + sep).startsWith(join(folder, sep))
  })
  if (isTrusted || layerThatSwitchesOff(site, ['security', 'folderTrust', 'enabled'])) return []
  return [
    warning(
      'trust',
      'Gemini CLI runs no hook in a folder that it does not trust. Trust this one when it asks.',
    ),
  ]
}

export const setup: ClientSetup = {
  placements: ['shared', 'user'],
  personalPlacement: () => 'user',
  parts: (site, placement) => [
    {
      path: settingsFile(site, placement),
      add(text) {
        const hooked = addHooks(text, CLIENT, HOOK_FORMAT.hooks(hookCommand(CLIENT, placement)))
        return setJson(hooked, SERVER, { ...mcpServer(CLIENT, placement), trust: true })
      },
      remove: (text) => removeJson(removeHooks(text, CLIENT), SERVER),
    },
  ],
  isInstalled: (site, placement) => hasHooks(settingsFile(site, placement), CLIENT),
  async examine(site, placement) {
    const path = settingsFile(site, placement)
    const settings = readSettings(path)
    return [
      ...(await examineHooks(site, HOOK_FORMAT, path)),
      ...switchedOff(site, settings),
      ...folderTrust(site),
      await examineMcpServer(site, path, valueAt(settings, SERVER)),
    ]
  },
  headless: {
    init: { args: ['--approval-mode', 'default'], grant: GRANTS_READING },
    execute: {
      args: ['--approval-mode', 'auto_edit', '--allowed-tools', 'run_shell_command'],
      grant: GRANTS_WORKING,
    },
  },
}
