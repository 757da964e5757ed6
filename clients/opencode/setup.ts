import { homedir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { readText, valueAt } from '@/cli/connect/files/text'
import { mcpServer } from '@/cli/connect/hooks'
import { packageFile } from '@/cli/connect/launcher'
import type { ClientSetup, Placement } from '@/cli/connect/setup'
import type { Site } from '@/cli/connect/site'
import { failed } from '@/cli/doctor/finding'
import { examineMcpServer, judgeProbe } from '@/cli/doctor/hooks'
import { PROBE_SESSION } from '@/cli/hook/steps/probe'
import { GRANTS_READING } from '@/cli/run/headless'
import { OPENCODE_SIGNATURE, openCodeLoader } from './loader'

const PLUGIN = 'dist/opencode.js'
/** A committed loader can name no path of one machine, so it imports the plugin through this file. */
const SHARED_PLUGIN = 'opencode.mjs'

type Hooks = Record<string, ((...inputs: object[]) => Promise<void>) | undefined>

function loaderFile(site: Site, placement: Placement): string {
  const user = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode')
  return join(placement === 'shared' ? join(site.root, '.opencode') : user, 'plugins', 'actgate.js')
}

function loader(placement: Placement): string {
  const { command, args } = mcpServer('opencode', placement)
  const plugin = placement === 'shared' ? `~/.config/actgate/bin/${SHARED_PLUGIN}` : packageFile(PLUGIN)
  return openCodeLoader(plugin, { mcp: [command, ...args], ifConnected: placement === 'user' })
}

export const setup: ClientSetup = {
  placements: ['shared', 'user'],
  personalPlacement: () => 'user',
  parts: (site, placement) => [
    {
      path: loaderFile(site, placement),
      add(text) {
        if (text !== '' && !text.includes(OPENCODE_SIGNATURE))
          throw new Error('Actgate did not write it. Move it away')
        return text.replaceAll('\r\n', '\n') === loader(placement) ? text : loader(placement)
      },
      remove: (text) => (text.includes(OPENCODE_SIGNATURE) ? '' : text),
    },
  ],
  sharedLauncherFiles: () => ({
    [SHARED_PLUGIN]: `export * from ${JSON.stringify(pathToFileURL(packageFile(PLUGIN)).href)}\n`,
  }),
  isInstalled: (site, placement) =>
    readText(loaderFile(site, placement))?.includes(OPENCODE_SIGNATURE) ?? false,
  async examine(site, placement) {
    const path = loaderFile(site, placement)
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
