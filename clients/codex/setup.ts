import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Part } from '@/cli/connect/files/edits'
import { parseJson } from '@/cli/connect/files/json'
import { readText, valueAt } from '@/cli/connect/files/text'
import { parseToml, removeTable, restoreSwitch, setTable, switchOff } from '@/cli/connect/files/toml'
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
import { type Finding, failed, warning } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { LONGEST_WAIT_SECONDS } from '@/cli/hook/deadlines'
import { codex } from './descriptor'
import { HOOK_FORMAT } from './hooks'
import { examineTrust, trustHash, trustKey } from './trust'

const CLIENT = codex.name
const SERVER = ['mcp_servers', 'actgate']
/** What is typed into an interactive terminal reaches no hook. */
const TERMINALS = ['features', 'unified_exec_tty'] as const
/** Codex otherwise starts the turn without Actgate's tools when their server is slow to start. */
const EXEC = ['exec', '--config', 'mcp_servers.actgate.required=true']

function folderOf(site: Site, placement: Placement): string {
  if (placement === 'shared') return join(site.root, '.codex')
  return process.env.CODEX_HOME || join(homedir(), '.codex')
}

const hooksFile = (site: Site, placement: Placement): string => join(folderOf(site, placement), 'hooks.json')
const configurationFile = (site: Site, placement: Placement): string =>
  join(folderOf(site, placement), 'config.toml')

function parts(site: Site, placement: Placement): Part[] {
  const hooks: Part = {
    path: hooksFile(site, placement),
    add: (text) => addHooks(text, CLIENT, HOOK_FORMAT.hooks(hookCommand(CLIENT, placement))),
    remove: (text) => removeHooks(text, CLIENT),
  }
  const server = {
    ...mcpServer(CLIENT, placement),
    env_vars: ['ACTGATE_URL', 'ACTGATE_TOKEN', 'ACTGATE_RUN'],
    startup_timeout_sec: 60,
    tool_timeout_sec: LONGEST_WAIT_SECONDS,
    default_tools_approval_mode: 'approve',
  }
  const configuration: Part = {
    path: configurationFile(site, placement),
    add: (text) => setTable(switchOff(text, ...TERMINALS), SERVER, server),
    remove: (text) => restoreSwitch(removeTable(text, SERVER), ...TERMINALS),
  }
  const trust = trustPart(site, hooks)
  if (placement === 'shared') return [hooks, configuration, { ...trust, owner: site.repository }]
  const both: Part = {
    path: trust.path,
    add: (text) => trust.add(configuration.add(text)),
    remove: (text) => configuration.remove(trust.remove(text)),
  }
  return [hooks, both]
}

function trustPart(site: Site, hooks: Part): Part {
  return {
    path: configurationFile(site, 'user'),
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

function switches(site: Site, placement: Placement, user: object, project: object): Finding[] {
  const feature = (name: string): unknown =>
    valueAt(project, ['features', name]) ?? valueAt(user, ['features', name])
  const trusts = (root: string): boolean => valueAt(user, ['projects', root, 'trust_level']) === 'trusted'
  const findings: Finding[] = []
  if ((feature('hooks') ?? feature('codex_hooks')) === false) {
    findings.push(failed('enabled', "Codex's config.toml sets features.hooks to false. Remove that."))
  }
  if (feature(TERMINALS[1]) !== false) {
    findings.push(
      warning(
        'terminals',
        `What Codex types into a terminal reaches no hook. Set ${TERMINALS.join('.')} to false.`,
      ),
    )
  }
  if (placement === 'shared' && !trusts(site.root) && !trusts(site.mainRoot)) {
    findings.push(
      failed(
        'trust',
        "Codex reads a repository's settings only once you trust it. Open Codex here and do so.",
      ),
    )
  }
  return findings
}

export const setup: ClientSetup = {
  placements: ['shared', 'user'],
  personalPlacement: () => 'user',
  parts,
  isInstalled: (site, placement) => hasHooks(hooksFile(site, placement), CLIENT),
  async examine(site, placement) {
    const read = (where: Placement): object => parseToml(readText(configurationFile(site, where)) ?? '')
    const path = hooksFile(site, placement)
    const findings = await Promise.all([
      examineHooks(site, HOOK_FORMAT, path),
      switches(site, placement, read('user'), read('shared')),
      examineTrust(site.root, path, installedHooks(readSettings(path), CLIENT), read('user')),
      examineMcpServer(site, configurationFile(site, placement), valueAt(read(placement), SERVER)),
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
