import { readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Part } from '@/cli/connect/files/edits'
import { addToList, removeFromList, removeJson, setJson } from '@/cli/connect/files/json'
import { valueAt } from '@/cli/connect/files/text'
import { addHooks, hasHooks, hookCommand, mcpServer, readSettings, removeHooks } from '@/cli/connect/hooks'
import type { ClientSetup, Placement } from '@/cli/connect/setup'
import { isTracked, type Site } from '@/cli/connect/site'
import { type Finding, failed } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { GRANTS_READING, GRANTS_WORKING } from '@/cli/run/headless'
import { claudeCode } from './descriptor'
import { HOOK_FORMAT } from './hooks'

const CLIENT = claudeCode.name
const LOCAL_SETTINGS = '.claude/settings.local.json'
const OWN_TOOLS = 'mcp__actgate'
const ALLOWED = ['permissions', 'allow']
const ENABLED_SERVERS = ['enabledMcpjsonServers']

function settingsFile(site: Site, placement: Placement): string {
  if (placement === 'shared') return join(site.root, '.claude/settings.json')
  // Claude Code reads this file in every linked worktree too.
  if (placement === 'local') return join(site.mainRoot, LOCAL_SETTINGS)
  return join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json')
}

function stateFile(): string {
  return join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json')
}

function mcpEntry(site: Site, placement: Placement): { path: string; keys: string[] } {
  const keys = ['mcpServers', 'actgate']
  if (placement === 'shared') return { path: join(site.root, '.mcp.json'), keys }
  return { path: stateFile(), keys: placement === 'local' ? ['projects', site.mainRoot, ...keys] : keys }
}

function parts(site: Site, placement: Placement): Part[] {
  const { path, keys } = mcpEntry(site, placement)
  const settings: Part = {
    path: settingsFile(site, placement),
    add(text) {
      const hooked = addHooks(text, CLIENT, HOOK_FORMAT.hooks(hookCommand(CLIENT, placement)))
      const allowed = addToList(hooked, ALLOWED, OWN_TOOLS)
      return placement === 'shared' ? addToList(allowed, ENABLED_SERVERS, 'actgate') : allowed
    },
    remove: (text) =>
      removeFromList(
        removeFromList(removeHooks(text, CLIENT), ALLOWED, OWN_TOOLS),
        ENABLED_SERVERS,
        'actgate',
      ),
  }
  const server: Part = {
    path,
    ...(placement === 'local' ? { owner: site.repository } : {}),
    add: (text) => setJson(text, keys, { type: 'stdio', ...mcpServer(CLIENT, placement) }),
    remove: (text) => removeJson(text, keys),
  }
  return [settings, server]
}

function managedFiles(): string[] {
  const folder =
    process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'
  const main = join(folder, 'managed-settings.json')
  try {
    const more = readdirSync(join(folder, 'managed-settings.d')).sort().reverse()
    return [...more.map((name) => join(folder, 'managed-settings.d', name)), main]
  } catch {
    return [main]
  }
}

function switchedOff(site: Site): Finding[] {
  const managed = managedFiles()
  const own = (['local', 'shared', 'user'] as const).map((placement) => settingsFile(site, placement))
  const switches = {
    disableAllHooks: [...managed, join(site.root, LOCAL_SETTINGS), ...own],
    allowManagedHooksOnly: managed,
  }
  return Object.entries(switches).flatMap(([key, strongestFirst]) => {
    const deciding = strongestFirst.find((path) => valueAt(readSettings(path), [key]) !== undefined)
    const isOff = deciding !== undefined && valueAt(readSettings(deciding), [key]) === true
    return isOff
      ? failed('enabled', `${deciding} sets ${key}, so Claude Code skips the hooks. Remove it.`)
      : []
  })
}

export const setup: ClientSetup = {
  placements: ['shared', 'local', 'user'],
  personalPlacement(site) {
    const hasMainRoot = site.repository === join(site.mainRoot, '.git')
    return hasMainRoot && !isTracked(site.mainRoot, LOCAL_SETTINGS) ? 'local' : 'user'
  },
  parts,
  isInstalled: (site, placement) => hasHooks(settingsFile(site, placement), CLIENT),
  async examine(site, placement) {
    const { path, keys } = mcpEntry(site, placement)
    return [
      ...(await examineHooks(site, HOOK_FORMAT, settingsFile(site, placement))),
      ...switchedOff(site),
      await examineMcpServer(site, path, valueAt(readSettings(path), keys)),
    ]
  },
  headless: {
    init: {
      args: ['-p', '--permission-mode', 'default', '--allowedTools', 'mcp__actgate'],
      grant: GRANTS_READING,
    },
    execute: {
      args: ['-p', '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,mcp__actgate'],
      grant: GRANTS_WORKING,
    },
  },
}
