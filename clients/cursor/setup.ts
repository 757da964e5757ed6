import { homedir } from 'node:os'
import { join } from 'node:path'
import { mcpServer } from '@/cli/connect/commands'
import { jsonPart } from '@/cli/connect/files/json'
import { valueAt } from '@/cli/connect/files/text'
import { failingClosed, type HookCommand, type HookFormat, inEvents } from '@/cli/connect/hook-settings'
import { hasHooks, hooksPart, readSettings } from '@/cli/connect/hooks'
import type { ClientSetup } from '@/cli/connect/setup'
import { type Finding, failed, unchecked } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { CLIENT_TIMEOUT_SECONDS } from '@/cli/hook/deadlines'
import { fieldsOf } from '@/cli/hook/translation/payload'
import { cursor } from './descriptor'

const SERVER = ['mcpServers', 'actgate']

/** Cursor waits for permission at these. */
const GATE_EVENTS = ['preToolUse', 'beforeMCPExecution']
const OTHER_EVENTS = [
  ...['sessionStart', 'beforeSubmitPrompt', 'postToolUse', 'postToolUseFailure'],
  ...['subagentStart', 'preCompact', 'stop', 'sessionEnd'],
]
const UNUSED_EVENTS = [
  ...['beforeShellExecution', 'afterShellExecution', 'afterMCPExecution', 'beforeReadFile', 'afterFileEdit'],
  ...[
    'subagentStop',
    'afterAgentResponse',
    'afterAgentThought',
    'beforeTabFileRead',
    'afterTabFileEdit',
    'workspaceOpen',
  ],
]

const HOOK_FORMAT: HookFormat = {
  client: cursor.name,
  hooks(commands) {
    const hook: HookCommand = {
      type: 'command',
      command: commands.otherwise(),
      timeout: CLIENT_TIMEOUT_SECONDS,
    }
    const gate = failingClosed({ ...hook, command: commands.beforeTool, failClosed: true })
    return { ...inEvents(GATE_EVENTS, gate), ...inEvents(OTHER_EVENTS, hook) }
  },
  isFlat: true,
  gateEvent: 'preToolUse',
  trialWrite: { tool_name: 'Write', tool_input: { file_path: 'probe.txt', content: '' } },
  refusalIn(reply) {
    const { permission, agent_message } = fieldsOf(reply)
    return permission === 'deny' ? String(agent_message) : null
  },
  syntaxErrors: 'a comment, a trailing comma or a BOM',
}

const userFile = (name: string): string => join(homedir(), '.cursor', name)

function unknownEvents(path: string): Finding[] {
  const known = [...GATE_EVENTS, ...OTHER_EVENTS, ...UNUSED_EVENTS]
  const unknown = Object.keys(valueAt(readSettings(path), ['hooks']) ?? {}).filter(
    (event) => !known.includes(event),
  )
  const message = `Cursor drops all of ${path} if it does not know an event in it. Check or remove: ${unknown.join(', ')}.`
  return unknown.length > 0 ? [failed('enabled', message)] : []
}

export const setup: ClientSetup = {
  userParts: () => [
    hooksPart(userFile('hooks.json'), HOOK_FORMAT, 'user'),
    jsonPart(userFile('mcp.json'), SERVER, {
      ...mcpServer(cursor.name, 'user'),
      // Cursor may start the server in any folder, and fills in this placeholder.
      env: { [cursor.projectFolderVariable]: `\${workspaceFolder}` },
    }),
  ],
  sharedParts: ({ root }) => [hooksPart(join(root, '.cursor/hooks.json'), HOOK_FORMAT, 'shared')],
  hasHooks: (path) => hasHooks(path, cursor.name),
  async examine(site) {
    return [
      ...(await examineHooks(site, HOOK_FORMAT, userFile('hooks.json'))),
      ...unknownEvents(userFile('hooks.json')),
      await examineMcpServer(site, userFile('mcp.json'), valueAt(readSettings(userFile('mcp.json')), SERVER)),
      unchecked(
        'Cursor cannot be started from here, so it was not asked whether it runs the hooks. Start a chat, and look for its run.',
      ),
    ]
  },
}
