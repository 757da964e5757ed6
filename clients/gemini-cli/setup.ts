import { homedir } from 'node:os'
import { dirname, join, sep } from 'node:path'
import { mcpServer } from '@/cli/connect/commands'
import type { Part } from '@/cli/connect/files/edits'
import { removeJson, setJson } from '@/cli/connect/files/json'
import { listAt, valueAt } from '@/cli/connect/files/text'
import { addHooks, hasHooks, installedHooks, readSettings, removeHooks } from '@/cli/connect/hooks'
import type { ClientSetup } from '@/cli/connect/setup'
import type { Site } from '@/cli/connect/site'
import { realPath } from '@/cli/connection/checkout'
import type { Placement } from '@/cli/connection/store'
import { type Finding, failed, unchecked, warning } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { GRANTS_READING, GRANTS_WORKING } from '@/cli/run/headless'
import { geminiCli } from './descriptor'
import { HOOK_FORMAT } from './hooks'

const CLIENT = geminiCli.name
const SERVER = ['mcpServers', 'actgate']

function userFolder(): string {
  return join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini')
}

const userSettings = (): string => join(userFolder(), 'settings.json')
const sharedSettings = ({ root }: Site): string => join(root, '.gemini', 'settings.json')

/** The strongest first. */
function layers(site: Site): string[] {
  const folder = process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli'
  const system = process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(folder, 'settings.json')
  return [system, sharedSettings(site), userSettings(), join(folder, 'system-defaults.json')]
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

function settingsPart(path: string, placement: Placement): Part {
  return {
    path,
    add: (text) =>
      setJson(addHooks(text, HOOK_FORMAT, placement), SERVER, {
        ...mcpServer(CLIENT, placement),
        trust: true,
      }),
    remove: (text) => removeJson(removeHooks(text, CLIENT), SERVER),
  }
}

export const setup: ClientSetup = {
  userParts: () => [settingsPart(userSettings(), 'user')],
  sharedParts: (site) => [settingsPart(sharedSettings(site), 'shared')],
  hasHooks: (path) => hasHooks(path, CLIENT),
  async examine(site) {
    const path = userSettings()
    const settings = readSettings(path)
    return [
      ...(await examineHooks(site, HOOK_FORMAT, path)),
      ...switchedOff(site, settings),
      ...folderTrust(site),
      await examineMcpServer(site, path, valueAt(settings, SERVER)),
      unchecked('Gemini CLI was not started, so it was not asked whether it loads these settings.'),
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
