import { readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { claudeCodeHooks } from '../../agents/settings'
import { type Finding, failed } from '../../doctor/finding'
import { examineHooks, examineMcpServer } from '../../doctor/hooks'
import type { Part } from '../files/edits'
import { addToList, removeFromList, removeJson, setJson } from '../files/json'
import { valueAt } from '../files/text'
import { isTracked, type Site } from '../site'
import { addHooks, hasHooks, hookCommand, mcpServer, readSettings, removeHooks } from './hooks'
import type { ClientSetup, Placement } from './setup'

const CLIENT = 'claude-code'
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
      const hooked = addHooks(text, CLIENT, claudeCodeHooks(hookCommand(CLIENT, placement)))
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

export const claudeCode: ClientSetup = {
  program: 'claude',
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
      ...(await examineHooks(site, CLIENT, settingsFile(site, placement), claudeCodeHooks(''))),
      ...switchedOff(site),
      await examineMcpServer(site, path, valueAt(readSettings(path), keys)),
    ]
  },
}
