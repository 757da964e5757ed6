import { existsSync, rmSync, writeFileSync } from 'node:fs'
import type { Language } from '@/lib/domain/language'
import { type Translate, translate } from '@/lib/i18n/translate'
import { type Checkout, checkoutOf } from '../connection/checkout'
import { readJsonFile, tryWriteJsonFile } from '../connection/files'
import { joinSharedProject } from '../connection/join'
import { readConnection, readStoredConnection } from '../connection/store'
import type { HookEvent, Translator } from './events'
import { HOOK_TEXT } from './lazy/messages'
import { Server } from './server'

/** What the hook keeps between the events of one conversation. None of it grants anything. */
export interface Memory {
  sessionKey: string
  /** Where the conversation belongs, wherever the agent has since gone with `cd`. */
  root: string
  repository: string | null
  /** Set when the conversation began outside this repository and has written into it, which is called a visit. */
  isVisit?: true
  /** The run that is yet to start should link to the conversation's earlier one. */
  followsEarlier?: boolean | undefined
  runId?: string | undefined
  previousRunId?: string | undefined
  language?: Language
  branch?: string | null
  modeId?: string
  /** The digest of the token in ACTGATE_TOKEN, once the server has said that it is an agent's. */
  agentToken?: string
  /** The briefing to give at the next chance. */
  briefingDue?: 'start' | 'status' | 'news' | undefined
  /** A notice that could not be given to the agent when it arose. It is delivered at the next prompt or tool call. */
  untold?: string | undefined
  url?: string
  /** How many bytes of the client's transcript have been searched for a compaction. */
  searched?: number
  /** The user's messages that have not reached the server yet, as during an outage. */
  unsent?: { text: string; key: string }[]
  /** The digest of the last plan offered in native plan mode, or `any` after `submit_plan` in that mode. */
  offeredPlan?: string | undefined
}

/** One event's view of a conversation's run in one repository. */
export class Conversation {
  server: Server
  /** Changes to the memory that could not be saved, as on a full disk. They still apply for the rest of this event. */
  private unsaved: Partial<Memory> = {}

  constructor(
    readonly translator: Translator,
    readonly event: HookEvent,
    readonly file: string,
    public memory: Memory,
  ) {
    this.server = this.findServer()
  }

  /** Gives a fresh clone its connection, if this machine is signed in to the server that the clone names. */
  async connect(): Promise<void> {
    const { root, repository } = this.memory
    if (this.server.connection || repository === null) return
    await joinSharedProject({ root, repository })
    this.server = this.findServer()
  }

  /** The environment's address and token are meant for the repository that the conversation is in. */
  private findServer(): Server {
    const { root, repository, isVisit } = this.memory
    return new Server(
      isVisit && repository ? readStoredConnection(repository) : readConnection(repository),
      root,
    )
  }

  get language(): Language {
    return (this.memory.language ?? this.server.connection?.language) === 'zh' ? 'zh' : 'en'
  }

  /** The catalog is loaded by the first call, so call this only for a text that will be used. */
  readonly t: Translate<typeof HOOK_TEXT> = (key, ...values) =>
    translate(HOOK_TEXT, this.language, key, ...values)

  /** The run that the environment names, which wins over the conversation's own. */
  get joinedRunId(): string | undefined {
    return (!this.memory.isVisit && process.env.ACTGATE_RUN?.trim()) || undefined
  }

  /** The work tree of this repository that holds the path, or else the one that the conversation began in. */
  checkoutAt(path: string): Checkout | null {
    const { repository, root } = this.memory
    return repository === null ? null : (checkoutOf(repository, path) ?? checkoutOf(repository, root))
  }

  /** Returns whether the changes reached the disk. */
  remember(changes: Partial<Memory>): boolean {
    // A hook for a parallel call may have written since this one started.
    const latest = readJsonFile<Memory>(this.file)
    const { root, repository } = this.memory
    const base = latest && latest.repository === repository ? { ...latest, root } : this.memory
    this.memory = { ...base, ...this.unsaved, ...changes }
    const isSaved = tryWriteJsonFile(this.file, this.memory)
    this.unsaved = isSaved ? {} : { ...this.unsaved, ...changes }
    return isSaved
  }

  /** Whether the user stopped the agent while neither the server nor the disk could take their words. */
  hasUnsentStop(): boolean {
    return existsSync(`${this.file}.stop`)
  }

  /** The mark is an empty file, which a full disk still has room for. */
  markUnsentStop(isUnsent: boolean): void {
    if (isUnsent) writeFileSync(`${this.file}.stop`, '')
    else rmSync(`${this.file}.stop`, { force: true })
  }
}
