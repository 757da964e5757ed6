// A client's conversation has one run in each gated repository that it touches. Its home is the repository in which it
// began. A visit is any other gated repository that it has written into.
import { join } from 'node:path'
import type { ClientName } from '@/clients'
import { type Checkout, findCheckout, realPath } from '../connection/checkout'
import { digest, readJsonFile, stateFolder, tryWriteJsonFile } from '../connection/files'
import { findGatedCheckout, isGated } from '../connection/find'
import { projectFolderFromEnvironment } from '../connection/project-folder'
import { readStoredConnection, restoreMarker } from '../connection/store'
import { noteVisit } from '../connection/visits'
import { Conversation, type Memory } from './conversation'
import type { HookEvent, Translator } from './events'

type WorkTree = Omit<Checkout, 'gitFolder'>

interface SessionRecord {
  /** Where the conversation began, if that was outside every gated repository. */
  startFolder?: string | undefined
  /** It began by clearing or forking an earlier conversation. */
  followsEarlier?: boolean
  /** The work trees outside its home that the conversation has written into, with the most recent last. */
  visited?: WorkTree[]
}

const LONGEST_SESSION_ID = 200

export function conversationFile(key: string): string {
  return join(stateFolder(), 'conversations', `${digest(key)}.json`)
}

export function sessionKeyOf(client: ClientName, sessionId: string): string {
  return `${client}:${sessionId.length > LONGEST_SESSION_ID ? digest(sessionId.slice(0, 10_000)) : sessionId}`
}

/** One event's view of the runs of its conversation. */
export class Session {
  /** Null when the conversation is in no gated repository. */
  readonly home: Conversation | null
  private readonly key: string
  private record: SessionRecord

  /** Without `ifConnected`, the hook was installed for this one place, and gates it even if it is not connected. */
  constructor(
    readonly translator: Translator,
    readonly event: HookEvent,
    private readonly ifConnected: boolean,
  ) {
    this.key = sessionKeyOf(translator.client, event.sessionId)
    this.record = readJsonFile<SessionRecord>(conversationFile(`${this.key} session`)) ?? {}
    const memory = this.findHome()
    this.home = memory && new Conversation(translator, event, conversationFile(this.key), memory)
    if (event.type === 'start' && !event.subagent && (!memory || this.record.startFolder)) {
      const startFolder = memory ? undefined : (projectFolderFromEnvironment() ?? event.cwd)
      this.save({ startFolder, followsEarlier: event.cleared || event.continues !== undefined })
    }
  }

  gatedAt(path: string | undefined): Checkout | null {
    return path ? findGatedCheckout(path, this.ifConnected ? this.translator.client : undefined) : null
  }

  /** The runs in the repositories that the conversation has written into, the latest last. */
  visits(): Conversation[] {
    return (this.record.visited ?? [])
      .filter((each) => each.repository !== this.home?.memory.repository && this.isStillGated(each))
      .map((each) => this.conversationIn(each))
  }

  all(): Conversation[] {
    return [...(this.home ? [this.home] : []), ...this.visits()]
  }

  /** The conversation's run in a work tree that a call writes into. */
  enter({ root, repository }: Checkout): Conversation {
    if (this.home?.memory.repository === repository) return this.home
    const others = (this.record.visited ?? []).filter((each) => each.repository !== repository)
    this.save({ visited: [...others, { root, repository }] })
    if (this.record.startFolder) noteVisit(this.record.startFolder, root)
    return this.conversationIn({ root, repository })
  }

  /** Two repositories of one project must not share a run, or an Act would open the same paths in both. */
  private conversationIn({ root, repository }: WorkTree): Conversation {
    const sessionKey = `${this.key}:${digest(repository)}`
    const file = conversationFile(sessionKey)
    const kept = readJsonFile<Memory>(file) ?? { sessionKey, followsEarlier: this.record.followsEarlier }
    return new Conversation(this.translator, this.event, file, { ...kept, root, repository, isVisit: true })
  }

  /** The home stays the same wherever the agent goes with `cd`. Only a start, as on resuming elsewhere, changes it. */
  private findHome(): Memory | null {
    const { type, subagent, cwd } = this.event
    const { startFolder } = this.record
    const stored = readJsonFile<Memory>(conversationFile(this.key))
    const kept = stored?.root ? stored : null
    const isStart = type === 'start' && !subagent
    if (!isStart && !startFolder && kept?.repository) {
      if (this.isStillGated({ root: kept.root, repository: kept.repository })) return kept
    }
    const checkout = !isStart && startFolder ? this.gatedAt(startFolder) : this.startingCheckout()
    if (checkout && checkout.repository === kept?.repository) return kept
    if (!checkout && this.ifConnected) return null
    if (!checkout && kept) return kept
    const { root = realPath(cwd), repository = null } = checkout ?? findCheckout(cwd) ?? {}
    return { sessionKey: this.key, root, repository }
  }

  private startingCheckout(): Checkout | null {
    const here = this.gatedAt(this.event.cwd)
    const project = this.gatedAt(projectFolderFromEnvironment())
    const isVisited = this.record.visited?.some(({ repository }) => repository === here?.repository)
    return here && !isVisited && (!project || project.repository === here.repository) ? here : project
  }

  private isStillGated(tree: WorkTree): boolean {
    if (isGated(tree, this.ifConnected ? this.translator.client : undefined)) return true
    return readStoredConnection(tree.repository) === null && restoreMarker(tree.repository)
  }

  private save(changes: SessionRecord): void {
    const file = conversationFile(`${this.key} session`)
    this.record = { ...this.record, ...changes }
    tryWriteJsonFile(file, this.record)
  }
}
