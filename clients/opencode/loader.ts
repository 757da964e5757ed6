import { ADVICE, type PluginOptions } from '@/cli/connect/hook-settings'
import { LAUNCHER_FOLDER } from '@/cli/connect/launcher'
import { READING_COMMAND, standInRefusal, WRITING_FLAG } from '@/cli/connect/stand-in'
import { openCode } from './descriptor'

export const OPENCODE_SIGNATURE = '// Written by `actgate connect opencode`.'

/** What a committed loader does on a machine that is not connected: it lets the agent read, and refuses the rest. */
function standIn(url: string): string {
  return `{
      'tool.execute.before': async ({ tool }, { args }) => {
        const command = JSON.stringify(tool === 'bash' ? args.command : '')
        const reads = ${new RegExp(READING_COMMAND)}.test(command) && !${new RegExp(WRITING_FLAG)}.test(command)
        if (reads || ${JSON.stringify(openCode.tools.reads)}.includes(tool)) return
        throw new Error(${JSON.stringify(standInRefusal(url))})
      },
    }`
}

/**
 * The file for OpenCode's plugin folder. `url` is the server's, for a loader that is committed.
 * OpenCode runs without a word when a plugin fails to load, so this one catches that and refuses every tool.
 */
export function openCodeLoader(options: PluginOptions, url?: string): string {
  return `${OPENCODE_SIGNATURE}
import { existsSync } from 'node:fs'
import { pathToFileURL } from 'node:url'

export const Actgate = async (context) => {
  const file = process.env.HOME + '${LAUNCHER_FOLDER.replace('$HOME', '')}/opencode.mjs'
  if (!existsSync(file)) {
    return ${url === undefined ? '{}' : standIn(url)}
  }
  try {
    const plugin = await import(pathToFileURL(file).href)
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
