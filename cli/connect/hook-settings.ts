// What a client's configuration must say for the hook to hear everything and to fail closed.
import type { ClientName } from '@/clients'
import { CLIENT_TIMEOUT_SECONDS, SESSION_END_SECONDS } from '../hook/deadlines'
import type { Fields } from '../hook/events'
import { fieldsOf } from '../hook/translation/payload'
import type { HookCommands } from './commands'

export interface HookCommand {
  type: 'command'
  command: string
  timeout: number
  onFailure?: 'block'
  /** Cursor's form of `onFailure: 'block'`: the tool call is refused if the hook fails. */
  failClosed?: true
  /** Claude Code runs it in the background, and starts a turn if it exits with 2. */
  asyncRewake?: true
  rewakeSummary?: string
  rewakeMessage?: string
}

/** The value of `hooks` in a client's settings. */
export type HookSettings = Record<string, { matcher?: string; hooks: HookCommand[] }[]>

export const ADVICE = 'Run actgate connect in this repository, or actgate doctor if you already have.'

/** Exit code 2 with a message stops the tool in every client, also in one that has no setting for failing closed. */
export function failingClosed(hook: HookCommand): HookCommand {
  return { ...hook, command: `${hook.command} || { echo 'The Actgate hook failed. ${ADVICE}' >&2; exit 2; }` }
}

export function plainHook(commands: HookCommands): HookCommand {
  return { type: 'command', command: commands.otherwise(), timeout: CLIENT_TIMEOUT_SECONDS }
}

export function inEvents(events: readonly string[], hook: HookCommand): HookSettings {
  return Object.fromEntries(events.map((event) => [event, [{ hooks: [hook] }]]))
}

/**
 * The events of the clients that speak the shared dialect. Only the hook before a tool blocks when it fails,
 * because elsewhere that would swallow prompts or repeat a turn forever.
 */
export function sharedEvents(commands: HookCommands): HookSettings {
  const hook = plainHook(commands)
  return {
    SessionStart: [{ hooks: [hook] }],
    UserPromptSubmit: [{ hooks: [hook] }],
    PreToolUse: [
      { hooks: [{ ...failingClosed({ ...hook, command: commands.beforeTool }), onFailure: 'block' }] },
    ],
    PostToolUse: [{ hooks: [hook] }],
    SubagentStart: [{ hooks: [hook] }],
    Stop: [{ hooks: [hook] }],
    SessionEnd: [{ hooks: [{ ...hook, timeout: SESSION_END_SECONDS }] }],
  }
}

/** How one client reads its file of hooks, so that `connect` can write the file and `doctor` can check it. */
export interface HookFormat {
  client: ClientName
  hooks(commands: HookCommands): HookSettings
  /** The file has `"version": 1`, and lists each event's hooks directly, without groups. */
  isFlat?: true
  /** The event that comes before each tool call. */
  gateEvent: string
  /** The fields of that event's payload that describe a write of `probe.txt`. */
  trialWrite: Fields
  /** The reason in a reply that the client takes for a refusal, or else null. */
  refusalIn(reply: unknown): string | null
  /** Removes what the client tolerates in the file besides strict JSON. */
  toStrictJson?(text: string): string
  /** What the client does not tolerate, in words for the user. */
  syntaxErrors: string
}

/** The `refusalIn` of the clients that speak the shared dialect. */
export function permissionDenial(reply: unknown): string | null {
  const output = fieldsOf(fieldsOf(reply).hookSpecificOutput)
  return output.permissionDecision === 'deny' ? String(output.permissionDecisionReason) : null
}

export interface PluginOptions {
  /** Set in the user's own settings: act only in gated repositories. */
  ifConnected?: boolean
  /** The command of the MCP server, for a plugin that adds the server to its client's configuration. */
  mcp?: string[]
}
