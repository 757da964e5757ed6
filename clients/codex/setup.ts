import { homedir } from 'node:os'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { hookCommands, mcpServer } from '@/cli/connect/commands'
import type { Part } from '@/cli/connect/files/edits'
import { parseJson } from '@/cli/connect/files/json'
import { readText, valueAt } from '@/cli/connect/files/text'
import { parseToml, removeTable, restoreSwitch, setTable, switchOff } from '@/cli/connect/files/toml'
import { hasHooks, hooksPart, installedHooks, readSettings } from '@/cli/connect/hooks'
import type { ClientSetup } from '@/cli/connect/setup'
import type { Placement } from '@/cli/connection/store'
import { type Finding, failed, warning } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { LONGEST_WAIT_SECONDS } from '@/cli/hook/deadlines'
import { codex } from './descriptor'
import { HOOK_FORMAT } from './hooks'
import { examineTrust, trustHash, trustKey } from './trust'

const CLIENT = codex.name
const SERVER = ['mcp_servers', 'actgate']
const REQUIREMENTS = '/etc/codex/requirements.toml'
/** What is typed into an interactive terminal reaches no hook. */
const TERMINALS = ['features', 'unified_exec_tty'] as const
/** Codex otherwise starts the turn without Actgate's tools when their server is slow to start. */
const EXEC = ['exec', '--config', 'mcp_servers.actgate.required=true']

const userFolder = (): string => process.env.CODEX_HOME || join(homedir(), '.codex')
const readToml = (path: string): object => parseToml(readText(path) ?? '')

function configurationPart(folder: string, placement: Placement): Part {
  const server = {
    ...mcpServer(CLIENT, placement),
    env_vars: ['ACTGATE_URL', 'ACTGATE_TOKEN', 'ACTGATE_RUN'],
    startup_timeout_sec: 60,
    tool_timeout_sec: LONGEST_WAIT_SECONDS,
    default_tools_approval_mode: 'approve',
  }
  return {
    path: join(folder, 'config.toml'),
    add: (text) => setTable(switchOff(text, ...TERMINALS), SERVER, server),
    remove: (text) => restoreSwitch(removeTable(text, SERVER), ...TERMINALS),
  }
}

function trustPart(hooks: Part): Part {
  return {
    path: join(userFolder(), 'config.toml'),
    add(text) {
      const planned = installedHooks(parseJson(hooks.add(readText(hooks.path) ?? '')), CLIENT)
      return planned.reduce((edited, hook) => {
        const state = { trusted_hash: trustHash(hook), enabled: true }
        return setTable(edited, ['hooks', 'state', trustKey(hooks.path, hook)], state)
      }, text)
    },
    remove: (text) =>
      installedHooks(readSettings(hooks.path), CLIENT).reduce(
        (edited, hook) => removeTable(edited, ['hooks', 'state', trustKey(hooks.path, hook)]),
        text,
      ),
  }
}

/** `layers` are Codex's settings, the strongest first. */
function switches(layers: object[]): Finding[] {
  const feature = (name: string): unknown =>
    layers.map((layer) => valueAt(layer, ['features', name])).find((value) => value !== undefined)
  const findings: Finding[] = []
  if ((feature('hooks') ?? feature('codex_hooks')) === false) {
    findings.push(failed('enabled', "Codex's configuration sets features.hooks to false. Remove that."))
  }
  if (feature(TERMINALS[1]) !== false) {
    const message = `What Codex types into a terminal reaches no hook. Set ${TERMINALS.join('.')} to false.`
    findings.push(warning('terminals', message))
  }
  return findings
}

export const setup: ClientSetup = {
  userParts() {
    const hooks = hooksPart(join(userFolder(), 'hooks.json'), HOOK_FORMAT, 'user')
    const [configuration, trust] = [configurationPart(userFolder(), 'user'), trustPart(hooks)]
    const both: Part = {
      path: trust.path,
      add: (text) => trust.add(configuration.add(text)),
      remove: (text) => configuration.remove(trust.remove(text)),
    }
    return [hooks, both]
  },
  sharedParts({ root, repository }) {
    const hooks = hooksPart(join(root, '.codex/hooks.json'), HOOK_FORMAT, 'shared')
    return [
      hooks,
      configurationPart(join(root, '.codex'), 'shared'),
      { ...trustPart(hooks), owner: repository },
    ]
  },
  hasHooks: (path) => hasHooks(path, CLIENT),
  managedSettings: () => ({
    path: REQUIREMENTS,
    content: stringify({
      features: { hooks: true, [TERMINALS[1]]: false },
      hooks: HOOK_FORMAT.hooks(hookCommands(CLIENT, 'managed')),
    }),
  }),
  // The user's hooks gate every repository, so nothing depends on whether Codex trusts this one or its hooks.
  async examine(site) {
    const [hooksFile, configurationFile] = [
      join(userFolder(), 'hooks.json'),
      join(userFolder(), 'config.toml'),
    ]
    const [required, user] = [readToml(REQUIREMENTS), readToml(configurationFile)]
    const isEnforced = installedHooks(required, CLIENT).some(({ event }) => event === HOOK_FORMAT.gateEvent)
    const findings = await Promise.all([
      examineHooks(site, HOOK_FORMAT, hooksFile),
      switches([required, readToml(join(site.root, '.codex/config.toml')), user]),
      isEnforced
        ? []
        : examineTrust(site.root, hooksFile, installedHooks(readSettings(hooksFile), CLIENT), user),
      examineMcpServer(site, configurationFile, valueAt(user, SERVER)),
    ])
    return findings.flat()
  },
  note: "Codex's interactive terminals (features.unified_exec_tty) are now off, because what is typed into them reaches no hook.",
  headless: {
    init: {
      args: [...EXEC, '--sandbox', 'read-only', '-'],
      grant: "the read-only sandbox and Actgate's tools",
    },
    execute: {
      args: [...EXEC, '--sandbox', 'workspace-write', '-'],
      grant: "the workspace-write sandbox and Actgate's tools",
    },
  },
}
