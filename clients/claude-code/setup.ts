import { homedir } from 'node:os'
import { join } from 'node:path'
import { hookCommands, mcpServer } from '@/cli/connect/commands'
import type { Part } from '@/cli/connect/files/edits'
import { addToList, jsonPart, removeFromList } from '@/cli/connect/files/json'
import { valueAt } from '@/cli/connect/files/text'
import { addHooks, hasHooks, readSettings, removeHooks } from '@/cli/connect/hooks'
import type { ClientSetup } from '@/cli/connect/setup'
import type { Site } from '@/cli/connect/site'
import type { Placement } from '@/cli/connection/store'
import { unchecked } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { GRANTS_READING, GRANTS_WORKING } from '@/cli/run/headless'
import { claudeCode } from './descriptor'
import { managedFolder, userFolder } from './folders'
import { HOOK_FORMAT } from './hooks'
import { examineRestrictions } from './restrictions'

const CLIENT = claudeCode.name
const OWN_TOOLS = 'mcp__actgate'
const ALLOWED = ['permissions', 'allow']
const ENABLED_SERVERS = ['enabledMcpjsonServers']
const SERVER = ['mcpServers', 'actgate']

const userSettings = (): string => join(userFolder(), 'settings.json')
const stateFile = (): string => join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json')

function settingsPart(path: string, placement: Placement): Part {
  return {
    path,
    add(text) {
      const allowed = addToList(addHooks(text, HOOK_FORMAT, placement), ALLOWED, OWN_TOOLS)
      return placement === 'shared' ? addToList(allowed, ENABLED_SERVERS, 'actgate') : allowed
    },
    remove: (text) =>
      removeFromList(
        removeFromList(removeHooks(text, CLIENT), ALLOWED, OWN_TOOLS),
        ENABLED_SERVERS,
        'actgate',
      ),
  }
}

function serverPart(path: string, placement: Placement, keys = SERVER): Part {
  return jsonPart(path, keys, { type: 'stdio', ...mcpServer(CLIENT, placement) })
}

/** The personal settings of the repository, which `git clean -x` removes, and the lines that hid them from git. */
function formerParts({ mainRoot, repository }: Site): Part[] {
  const exclusion = /^# actgate connect\r?\n\/\.claude\/settings\.local\.json(\r?\n|$)/m
  return [
    settingsPart(join(mainRoot, '.claude/settings.local.json'), 'user'),
    { ...serverPart(stateFile(), 'user', ['projects', mainRoot, ...SERVER]), owner: repository },
    {
      path: join(repository, 'info', 'exclude'),
      add: (text) => text,
      remove: (text) => text.replace(exclusion, ''),
    },
  ]
}

export const setup: ClientSetup = {
  userParts: () => [settingsPart(userSettings(), 'user'), serverPart(stateFile(), 'user')],
  sharedParts: ({ root }) => [
    settingsPart(join(root, '.claude/settings.json'), 'shared'),
    serverPart(join(root, '.mcp.json'), 'shared'),
  ],
  formerParts,
  hasHooks: (path) => hasHooks(path, CLIENT),
  managedSettings: () => ({
    path: join(managedFolder(), 'managed-settings.d', 'actgate.json'),
    content: JSON.stringify(
      { hooks: HOOK_FORMAT.hooks(hookCommands(CLIENT, 'managed')), permissions: { allow: [OWN_TOOLS] } },
      null,
      2,
    ),
  }),
  async examine(site) {
    const server = valueAt(readSettings(stateFile()), SERVER)
    return [
      ...(await examineHooks(site, HOOK_FORMAT, userSettings())),
      ...examineRestrictions(site, server),
      await examineMcpServer(site, stateFile(), server),
      unchecked(
        'Claude Code was not started. So it was not asked whether it accepts every other field in its settings, nor ' +
          'about managed settings that come from a server or a device profile.',
      ),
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
