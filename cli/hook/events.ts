import type { ClientName } from '@/clients'
import type { CallKind } from '@/lib/domain/tool-calls/classify'

export type Fields = Record<string, unknown>

export interface ToolCall {
  tool: string
  kind: CallKind
  input: Fields
  id?: string | undefined
  paths?: string[]
  command?: string
  /** Where it runs, if the call names a folder of its own. */
  folder?: string | undefined
  /** Which of Actgate's own tools this is. */
  ownTool?: string
  /** The plan with which the agent asks to leave its client's own plan mode. */
  offeredPlan?: string
  /** The command comes from a file, such as a skill. The agent has not seen it, and it cannot be sent to the sandbox. */
  isIndirect?: true
  /** Those of its paths that are the client's own plan or memory files, though they lie in the repository. */
  ownFiles?: string[]
  /** After a command, if the client says how it ended. */
  exitCode?: number | undefined
}

export interface Origin {
  /** The conversation. A sub-agent's events carry its parent's. */
  sessionId: string
  cwd: string
  subagent?: string | undefined
  inNativePlanMode?: boolean
  /** For a client that compacts without an event: the file that it appends to, and what it then writes there. */
  compactionTrace?: { file: string; mark: string } | undefined
}

/** What a client says about the conversation that a new one goes on from. */
export interface Continuation {
  sessionId?: string | undefined
  /** When its model last replied, in milliseconds since the epoch. */
  lastReplyAt?: number
}

export type HookEventDetails =
  | { type: 'start'; cleared: boolean; continues?: Continuation | undefined }
  | { type: 'compacted' }
  | { type: 'end'; cleared: boolean }
  | { type: 'prompt'; text: string }
  | { type: 'subagent_start' }
  | { type: 'before_tool'; call: ToolCall }
  | { type: 'after_tool'; call: ToolCall }
  | { type: 'turn_end'; reply: string; wasSentBack: boolean }
  | { type: 'settings_changed'; file: string; hookFiles: string[] }
  | { type: 'ignored' }

/** A hook event in the one form that every client's payload is translated into. */
export type HookEvent = Origin & HookEventDetails

export interface Reply {
  /** Stops a tool call or a change of settings. At the end of a turn, it sends the agent back. */
  refusal?: string
  /** The server has recorded the call, so the hook need not report its refusal. */
  isOnTape?: true
  /** For the agent. */
  context?: string
  /** For the user. */
  notice?: string
  /** Takes the place of the tool's input. */
  input?: Fields
  /** The new input runs the command in the sandbox. */
  isSandboxed?: boolean
  /** At the end of a turn: a plan or a request waits for a person. */
  awaitsPerson?: boolean
}

/** Converts one client's hook payloads into events, and replies into the format that the client expects. */
export interface Translator {
  client: ClientName
  /** Whether the client passes on what the hook says before a tool that it lets through. */
  hearsBeforeTool: boolean
  /** The client discards context that the hook returns at a prompt, so the hook saves it for the next tool call. */
  missesContextAtPrompt?: true
  /** For a client whose idle agent is woken from outside: the command that hands it a message. */
  wakeCommand?(sessionId: string, message: string): [program: string, ...args: string[]]
  /** Null for an event that is of no concern. Throws when the payload is not as expected. */
  read(payload: Fields): HookEvent | null
  /** How a command ended, from the payload that follows it. Undefined if that does not say, or if it still runs. */
  exitCodeOf?(payload: Fields): number | undefined
  write(reply: Reply, type: HookEvent['type'], payload: Fields): Fields
}
