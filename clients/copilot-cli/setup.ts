import { join } from 'node:path'
import { mcpServer } from '@/cli/connect/commands'
import { COPILOT_HOOK_FORMAT, copilotFolder, copilotHooksPart } from '@/cli/connect/copilot-hooks'
import { jsonPart } from '@/cli/connect/files/json'
import { valueAt } from '@/cli/connect/files/text'
import { hasHooks, hooksPart, readSettings } from '@/cli/connect/hooks'
import type { ClientSetup } from '@/cli/connect/setup'
import type { Site } from '@/cli/connect/site'
import { type Finding, failed, unchecked } from '@/cli/doctor/finding'
import { examineHooks, examineMcpServer } from '@/cli/doctor/hooks'
import { LONGEST_WAIT_SECONDS } from '@/cli/hook/deadlines'
import { GRANTS_READING, GRANTS_WORKING } from '@/cli/run/headless'
import { copilotCli } from './descriptor'

const CLIENT = copilotCli.name
const SERVER = ['mcpServers', 'actgate']

const serversFile = (): string => join(copilotFolder(), 'mcp-config.json')

/** Finds the files that set `disableAllHooks`. Copilot CLI also reads that setting from the project's Claude Code settings. */
function switchedOff({ root }: Site): Finding[] {
  const ofProject = ['.github/copilot', '.claude'].flatMap((folder) =>
    ['settings.local.json', 'settings.json'].map((name) => join(root, folder, name)),
  )
  const ofUser = ['settings.json', 'config.json'].map((name) => join(copilotFolder(), name))
  return [...ofProject, ...ofUser]
    .filter((path) => valueAt(readSettings(path), ['disableAllHooks']) === true)
    .map((path) =>
      failed('enabled', `${path} sets disableAllHooks, so Copilot CLI skips the hooks. Remove it.`),
    )
}

export const setup: ClientSetup = {
  userParts: () => [
    copilotHooksPart(),
    jsonPart(serversFile(), SERVER, {
      type: 'local',
      ...mcpServer(CLIENT, 'user'),
      tools: ['*'],
      timeout: LONGEST_WAIT_SECONDS * 1000,
    }),
  ],
  sharedParts: ({ root }) => [
    hooksPart(join(root, '.github/hooks/actgate.json'), COPILOT_HOOK_FORMAT, 'shared'),
  ],
  hasHooks: (path) => hasHooks(path, CLIENT),
  async examine(site) {
    return [
      ...(await examineHooks(site, COPILOT_HOOK_FORMAT, copilotHooksPart().path)),
      ...switchedOff(site),
      await examineMcpServer(site, serversFile(), valueAt(readSettings(serversFile()), SERVER)),
      unchecked(
        "Copilot CLI was not started, so it was not asked whether your organisation's policy allows MCP servers.",
      ),
    ]
  },
  headless: {
    init: { args: ['--allow-tool=actgate', '--deny-tool=write', '--no-ask-user'], grant: GRANTS_READING },
    execute: {
      args: ['--allow-tool=actgate', '--allow-tool=write', '--allow-tool=shell', '--no-ask-user'],
      grant: GRANTS_WORKING,
    },
  },
}
