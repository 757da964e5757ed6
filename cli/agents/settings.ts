// What each client's configuration must say for the hook to hear everything and to fail closed.
import { pathToFileURL } from 'node:url'
import { CLIENT_TIMEOUT_SECONDS } from '../hook/deadlines'

export interface HookCommand {
  type: 'command'
  command: string
  timeout: number
  onFailure?: 'block'
}

/** The value of `hooks` in a client's settings. */
export type HookSettings = Record<string, { matcher?: string; hooks: HookCommand[] }[]>

/** Nothing follows these reads, and leaving them out saves a process for each. */
const CLAUDE_CODE_AFTER_TOOL = '^(?!(Read|Grep|Glob)$)'

const ADVICE = 'Run actgate connect in this repository, or actgate doctor if you already have.'

/** Exit code 2 with a message stops the tool in every client, also in one that has no setting for failing closed. */
function failingClosed(hook: HookCommand): HookCommand {
  return { ...hook, command: `${hook.command} || { echo 'The Actgate hook failed. ${ADVICE}' >&2; exit 2; }` }
}

/** `command` is the whole shell command that runs the hook. */
export function claudeCodeHooks(command: string): HookSettings {
  const hook: HookCommand = { type: 'command', command, timeout: CLIENT_TIMEOUT_SECONDS }
  return {
    ...sharedEvents(hook),
    PostToolUse: [{ matcher: CLAUDE_CODE_AFTER_TOOL, hooks: [hook] }],
    PostToolUseFailure: [{ matcher: CLAUDE_CODE_AFTER_TOOL, hooks: [hook] }],
    ConfigChange: [{ hooks: [hook] }],
    SessionEnd: [{ matcher: 'clear', hooks: [hook] }],
  }
}

export function codexHooks(command: string): HookSettings {
  return sharedEvents({ type: 'command', command, timeout: CLIENT_TIMEOUT_SECONDS })
}

/** Only the hook before a tool blocks when it fails. Elsewhere that would swallow prompts or loop a turn. */
function sharedEvents(hook: HookCommand): HookSettings {
  return {
    SessionStart: [{ hooks: [hook] }],
    UserPromptSubmit: [{ hooks: [hook] }],
    PreToolUse: [{ hooks: [{ ...failingClosed(hook), onFailure: 'block' }] }],
    PostToolUse: [{ hooks: [hook] }],
    SubagentStart: [{ hooks: [hook] }],
    Stop: [{ hooks: [hook] }],
  }
}

export function geminiCliHooks(command: string): HookSettings {
  const bare: HookCommand = { type: 'command', command, timeout: CLIENT_TIMEOUT_SECONDS * 1000 }
  // Gemini CLI takes every exit code but 0 and 1 for a refusal, so a missing program would swallow prompts.
  const hook = { ...bare, command: `${command} || exit 1` }
  return {
    SessionStart: [{ hooks: [hook] }],
    BeforeAgent: [{ hooks: [hook] }],
    BeforeTool: [{ hooks: [failingClosed(bare)] }],
    AfterTool: [{ hooks: [hook] }],
    AfterAgent: [{ hooks: [hook] }],
    // The automatic trigger fires before every step, whether or not anything is then compacted.
    PreCompress: [{ matcher: 'manual', hooks: [hook] }],
  }
}

export interface PluginOptions {
  /** Set in the user's own settings: act only in repositories that are connected through them. */
  ifConnected?: boolean
  /** For OpenCode: the command of the MCP server, which the plugin adds to the configuration. */
  mcp?: string[]
}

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

/** The Cordis patch that adds the plugin and the MCP server. `actgate` is the program and its first words. */
export function dshPatch(
  plugin: string,
  [command, ...words]: readonly [string, ...string[]],
  { ifConnected = false }: PluginOptions = {},
): string {
  return `- insert:
    - id: actgate
      name: ${JSON.stringify(plugin)}
      config:
        ifConnected: ${ifConnected}
    - id: actgate-mcp
      name: "@deepseek-ai/dsh-mcp-client"
      config:
        transport: stdio
        serverName: actgate
        command: ${JSON.stringify(command)}
        args: ${JSON.stringify([...words, 'mcp', ...(ifConnected ? ['--if-connected', 'dsh'] : [])])}
`
}
