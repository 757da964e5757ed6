import { homedir } from 'node:os'
import { join } from 'node:path'
import { mcpServer } from '@/cli/connect/commands'
import { type Part, wholeFile } from '@/cli/connect/files/edits'
import { readText, valueAt } from '@/cli/connect/files/text'
import type { ClientSetup } from '@/cli/connect/setup'
import type { Placement } from '@/cli/connection/store'
import { failed, unchecked } from '@/cli/doctor/finding'
import { examineMcpServer, judgeProbe } from '@/cli/doctor/hooks'
import { PROBE_SESSION } from '@/cli/hook/steps/probe'
import { GRANTS_READING } from '@/cli/run/headless'
import { OPENCODE_SIGNATURE, openCodeLoader } from './loader'

type Hooks = Record<string, ((...inputs: object[]) => Promise<void>) | undefined>

function userLoader(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode', 'plugins', 'actgate.js')
}

function loaderPart(path: string, placement: Placement, url?: string): Part {
  const { command, args } = mcpServer('opencode', placement)
  const loader = openCodeLoader({ mcp: [command, ...args], ifConnected: placement === 'user' }, url)
  return wholeFile(path, loader, (text) => text.includes(OPENCODE_SIGNATURE))
}

export const setup: ClientSetup = {
  userParts: () => [loaderPart(userLoader(), 'user')],
  sharedParts: ({ root }, url) => [
    loaderPart(join(root, '.opencode', 'plugins', 'actgate.js'), 'shared', url),
  ],
  plugin: { file: 'dist/opencode.js', exports: ['Actgate'] },
  hasHooks: (path) => readText(path)?.includes(OPENCODE_SIGNATURE) ?? false,
  async examine(site) {
    const path = userLoader()
    const installed = await import(`data:text/javascript,${encodeURIComponent(readText(path) ?? '')}`)
    const hooks: Hooks = await installed.Actgate({ directory: site.root })
    const call = { tool: 'write', sessionID: PROBE_SESSION, callID: PROBE_SESSION }
    const refusal = await hooks['tool.execute.before']?.(call, { args: { filePath: 'probe.txt' } }).then(
      () => null,
      (error: Error) => error.message,
    )
    const configuration = {}
    await hooks.config?.(configuration)
    const [command, ...args] = (valueAt(configuration, ['mcp', 'actgate', 'command']) ?? []) as string[]
    const isPure = /^(1|true)$/i.test(process.env.OPENCODE_PURE ?? '')
    return [
      judgeProbe(refusal ?? null),
      ...(isPure ? [failed('enabled', 'OPENCODE_PURE is set, so OpenCode loads no plugin. Unset it.')] : []),
      await examineMcpServer(site, path, { command, args }),
      unchecked('OpenCode was not started. Its plugin was loaded in Node instead.'),
    ]
  },
  headless: {
    init: {
      args: ['run'],
      env: { OPENCODE_PERMISSION: '{"edit":"deny","bash":"deny"}' },
      grant: GRANTS_READING,
    },
    execute: { args: ['run'], grant: 'what its own settings allow' },
  },
}
