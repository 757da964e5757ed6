import type { Perform } from '@/lib/contracts/operations'
import type { Language } from '@/lib/domain/language'

export interface ToolContext {
  perform: Perform
  language: Language
  /** The conversation's run, for a call that names none. */
  runId(): Promise<string | null> | string | null
  /** The session key for a run that `start_run` begins, if `runId` finds runs by it. */
  newSessionKey?(): string | undefined
  /** Called with the id of the run that `start_run` began, for a context whose `runId` keeps that id in memory. */
  onRunStarted?(runId: string): void
  /** The absolute path of a run's work tree, where the tools run on the agent's machine. */
  rootOf?(runId: string): string | undefined
  /** How long the client lets one call last. */
  waitSeconds?: number | undefined
  /** The call that is being answered. `keepAlive` tells the client that it is still in progress. */
  call?: { cancelled: AbortSignal; keepAlive(): Promise<void> }
}
