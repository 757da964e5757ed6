// The parts of dsh's plugin interface that the plugin uses.
import type { Fields } from '@/cli/hook/events'

export interface Message {
  id: string
  role: string
  content: { type: string; text?: string }[]
  source: { kind: string; plugin?: string }
}

export interface Session {
  header: { id: string; cwd?: string; parentSession?: string; origin?: 'subagent' }
}

export interface Agent {
  session: Session
  steer(message: Message): void
  /** Starts a turn of an agent that is idle. */
  followup(message: Message): void
}

export interface Execution {
  callId: string
  name: string
  arguments: unknown
  agent?: Agent
}

interface Decision {
  kind: string
  reason?: string
  messages?: Message[]
  additionalContexts?: Message[]
}

type Next = () => Promise<Decision>

interface Events {
  'agent/session-start'(payload: { agent: Agent; source: string }): void
  'agent/pre-step'(payload: { agent: Agent; messages: Message[] }, next: Next): Promise<Decision>
  'agent/turn-stopping'(payload: { agent: Agent }): Promise<void>
  'agent/disposed'(payload: { agent: Agent }): void
  'tools/pre-execute'(execution: Execution, next: Next): Promise<Decision>
  'tools/post-execute'(
    execution: Execution,
    result: { value?: { exitCode?: unknown } | null },
    next: Next,
  ): Promise<Decision>
  'session/event'(session: Session, event: { type: string; data: { message?: Message } }): void
}

export interface Context {
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): void
  tools: { register(tool: Fields): void }
  systemPrompt: { section(section: { name: string; order: number; text: string }): void }
}
