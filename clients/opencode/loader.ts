import { pathToFileURL } from 'node:url'
import { ADVICE, type PluginOptions } from '@/cli/connect/hook-settings'

export const OPENCODE_SIGNATURE = '// Written by `actgate connect opencode`.'

/**
 * The file for OpenCode's plugin folder, given the path of `dist/opencode.js`, which may start with `~/`.
 * OpenCode runs without a word when a plugin fails to load, so this one catches that and refuses every tool.
 */
export function openCodeLoader(pluginPath: string, options: PluginOptions = {}): string {
  const address = pluginPath.startsWith('~/')
    ? `(await import('node:url')).pathToFileURL(process.env.HOME + ${JSON.stringify(pluginPath.slice(1))}).href`
    : JSON.stringify(pathToFileURL(pluginPath).href)
  return `${OPENCODE_SIGNATURE}
export const Actgate = async (context) => {
  try {
    const plugin = await import(${address})
    return await plugin.Actgate(context, ${JSON.stringify(options)})
  } catch (error) {
    return {
      'tool.execute.before': async () => {
        throw new Error(\`The Actgate plugin did not load (\${error}). ${ADVICE}\`)
      },
    }
  }
}
`
}
