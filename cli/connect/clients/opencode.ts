import { homedir } from 'node:os'
import { join } from 'node:path'
import { OPENCODE_SIGNATURE, openCodeLoader } from '../../agents/settings'
import { failed } from '../../doctor/finding'
import { examineMcpServer, judgeProbe } from '../../doctor/hooks'
import { PROBE_SESSION } from '../../hook/steps/probe'
import { readText, valueAt } from '../files/text'
import { packageFile } from '../launcher'
import type { Site } from '../site'
import { mcpServer } from './hooks'
import type { ClientSetup, Placement } from './setup'

type Hooks = Record<string, ((...inputs: object[]) => Promise<void>) | undefined>

function loaderFile(site: Site, placement: Placement): string {
  const user = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode')
  return join(placement === 'shared' ? join(site.root, '.opencode') : user, 'plugins', 'actgate.js')
}

function loader(placement: Placement): string {
  const { command, args } = mcpServer('opencode', placement)
  const plugin =
    placement === 'shared' ? '~/.config/actgate/bin/opencode.mjs' : packageFile('dist/opencode.js')
  return openCodeLoader(plugin, { mcp: [command, ...args], ifConnected: placement === 'user' })
}

export const openCode: ClientSetup = {
  program: 'opencode',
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
}
