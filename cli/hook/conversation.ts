import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Language } from '@/lib/domain/language'
import { type Checkout, checkoutOf, realPath } from '../connection/checkout'
import { digest, readJsonFile, stateFolder, tryWriteJsonFile } from '../connection/files'
import { projectFolderFromEnvironment } from '../connection/project-folder'
import { findConnectedCheckout, readConnection, readStoredConnection } from '../connection/store'
import type { HookEvent, Translator } from './events'
import { Server } from './server'
import { HOOK_WORDS } from './words'

/** What the hook keeps between the events of one conversation. None of it grants anything. */
export interface Memory {
  sessionKey: string
  /** Where the conversation belongs, wherever the agent has since gone with `cd`. */
  root: string
  repository: string | null
  runId?: string | undefined
  previousRunId?: string | undefined
  language?: Language
  branch?: string | null
  modeId?: string
  /** The digest of the token in ACTGATE_TOKEN, once the server has said that it is an agent's. */
  agentToken?: string
  /** The briefing to give at the next chance. */
  owed?: 'start' | 'status' | 'news' | undefined
  /** What happened at the end of the last turn, for the agent to hear at the next prompt. */
  untold?: string | undefined
  url?: string
  /** How many bytes of the client's transcript have been searched for a compaction. */
  searched?: number
  /** What the user said while the server was away. */
  unsent?: { text: string; key: string }[]
  /** The digest of the last plan offered in native plan mode, or `any` after `submit_plan` in that mode. */
  offeredPlan?: string | undefined
}

const LONGEST_SESSION_ID = 200

/** One event's view of its conversation. */
export class Conversation {
  readonly server: Server
  memory: Memory
  readonly file: string
  /** What could not be written to the file, as on a full disk. It still holds for the rest of this event. */
  private unsaved: Partial<Memory> = {}

  constructor(
    readonly translator: Translator,
    readonly event: HookEvent,
  ) {
    const { sessionId } = event
    const id = sessionId.length > LONGEST_SESSION_ID ? digest(sessionId.slice(0, 10_000)) : sessionId
    const sessionKey = `${translator.client}:${id}`
    this.file = join(stateFolder(), 'conversations', `${digest(sessionKey)}.json`)
    const kept = readJsonFile<Memory>(this.file)
    this.memory = kept?.root && !hasMoved(kept, event) ? kept : { sessionKey, ...homeOf(event.cwd) }
    this.server = new Server(readConnection(this.memory.repository))
  }

  get language(): Language {
    return (this.memory.language ?? this.server.connection?.language) === 'zh' ? 'zh' : 'en'
  }

  get words(): (typeof HOOK_WORDS)[Language] {
    return HOOK_WORDS[this.language]
  }

  /** The run that the environment names, which wins over the conversation's own. */
  get joinedRunId(): string | undefined {
    return process.env.ACTGATE_RUN?.trim() || undefined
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
    const base = latest?.root === this.memory.root ? latest : this.memory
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

function homeOf(cwd: string): Pick<Memory, 'root' | 'repository'> {
  const checkout =
    connectedAt(cwd) ?? connectedAt(projectFolderFromEnvironment()) ?? findConnectedCheckout(cwd)
  return { root: checkout?.root ?? realPath(cwd), repository: checkout?.repository ?? null }
}

function connectedAt(folder: string | undefined): Checkout | null {
  const checkout = folder ? findConnectedCheckout(folder) : null
  return checkout && readStoredConnection(checkout.repository) ? checkout : null
}

/** A conversation may be resumed in another repository, and a repository may be made after it began. */
function hasMoved({ repository }: Memory, { type, cwd }: HookEvent): boolean {
  if (type !== 'start' && repository !== null) return false
  const checkout = connectedAt(cwd)
  return checkout !== null && checkout.repository !== repository
}
