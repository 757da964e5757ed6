import { homedir } from 'node:os'
import { join } from 'node:path'
import { mcpServer } from '@/cli/connect/commands'
import { COPILOT_HOOK_FORMAT, copilotHooksPart } from '@/cli/connect/copilot-hooks'
import { jsonPart } from '@/cli/connect/files/json'
import { valueAt } from '@/cli/connect/files/text'
import { permissionDenial } from '@/cli/connect/hook-settings'
import { hasHooks, readSettings } from '@/cli/connect/hooks'
import type { ClientSetup } from '@/cli/connect/setup'
import { unchecked } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { vsCode } from './descriptor'

const SERVER = ['servers', 'actgate']

const TRIAL = {
  ...COPILOT_HOOK_FORMAT,
  trialWrite: { tool_name: 'create_file', tool_input: { filePath: 'probe.txt' }, tool_use_id: 'probe' },
  refusalIn: permissionDenial,
}

function serversFile(): string {
  const mac = join(homedir(), 'Library', 'Application Support')
  const folder =
    process.platform === 'darwin' ? mac : process.env.XDG_CONFIG_HOME || join(homedir(), '.config')
  return join(folder, 'Code', 'User', 'mcp.json')
}

export const setup: ClientSetup = {
  userParts: () => [
    copilotHooksPart(),
    jsonPart(serversFile(), SERVER, { type: 'stdio', ...mcpServer(vsCode.name, 'user') }),
  ],
  hasHooks: (path) => hasHooks(path, COPILOT_HOOK_FORMAT.client),
  async examine(site) {
    return [
      ...(await examineHooks(site, TRIAL, copilotHooksPart().path)),
      await examineMcpServer(site, serversFile(), valueAt(readSettings(serversFile()), SERVER)),
      unchecked(
        'VS Code cannot be started from here, so it was not asked whether it runs the hooks. Start a chat, and look for its run.',
      ),
    ]
  },
}
