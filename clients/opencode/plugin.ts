// OpenCode calls every export of a plugin, so this module has only one. Nothing in it can throw while loading.

import type { PluginOptions } from '@/cli/connect/hook-settings'
import { findGatedCheckout } from '@/cli/connection/find'
import type { Fields, Reply } from '@/cli/hook/events'
import { respond } from '@/cli/hook/respond'
import { newKey } from '@/cli/hook/server'
import { paragraphs } from '@/cli/hook/text'
import { asFeedback, fieldsOf, optionalText } from '@/cli/hook/translation/payload'
import { waitForReview } from '@/cli/hook/wake'
import { translator } from './translator'

interface PluginContext {
  directory: string
  client: {
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string; title?: string } }>
      promptAsync(request: { path: { id: string }; body: Fields }): Promise<unknown>
    }
    tui: { showToast(request: { body: Fields }): Promise<unknown> }
  }
}

interface Turn {
  reply: string
  wasSentBack: boolean
  /** The agent and model that the user chose, which a prompt without them would reset. */
  choice: Fields
}

interface InSession {
  sessionID: string
}

/** The user's settings and the repository's may both load the plugin, and OpenCode gives both the same context. */
const IS_GATED = Symbol.for('actgate.isGated')

export async function Actgate(context: PluginContext, options: PluginOptions = {}): Promise<Fields> {
  const { ifConnected } = options
  if (IS_GATED in context) return {}
  if (!ifConnected || findGatedCheckout(context.directory, 'opencode'))
    Object.assign(context, { [IS_GATED]: true })
  const parents = new Map<string, string | null>()
  const turns = new Map<string, Turn>()
  /** What the user typed for a command, whose template is the conversation's next message. */
  const commands = new Map<string, string>()
  const opened = new Set<string>()
  const ending = new Set<Promise<void>>()

  async function rootOf(id: string): Promise<string> {
    if (!parents.has(id)) {
      // A sub-agent that is resumed was created before this process started.
      const session = await quietly(() => context.client.session.get({ path: { id } }))
      if (session?.data) parents.set(id, session.data.parentID ?? null)
    }
    const parent = parents.get(id)
    return parent ? rootOf(parent) : id
  }

  async function ask(sessionID: string, payload: Fields): Promise<Reply> {
    const root = await rootOf(sessionID)
    const origin = { cwd: context.directory, rootSessionID: root === sessionID ? undefined : root }
    const reply: Reply = (await respond(translator, { ...payload, ...origin }, { ifConnected })).output
    const toast = { title: 'Actgate', message: reply.notice, variant: 'info' }
    if (reply.notice) await quietly(() => context.client.tui.showToast({ body: toast }))
    return reply
  }

  /** The briefing, the first time that this process hears of a conversation, be it new or resumed. */
  async function open(sessionID: string): Promise<string | undefined> {
    if (opened.has(sessionID) || (await rootOf(sessionID)) !== sessionID) return undefined
    opened.add(sessionID)
    // Only its title shows that a conversation is a fork.
    const session = await quietly(() => context.client.session.get({ path: { id: sessionID } }))
    const isFork = /\(fork #\d+\)$/.test(session?.data?.title ?? '')
    return (await ask(sessionID, { hook: 'session.opened', input: { sessionID, isFork } })).context
  }

  async function endTurn(id: string): Promise<void> {
    const turn = turns.get(id)
    if (!turn) return
    turns.delete(id)
    const input = { type: 'session.idle', properties: { sessionID: id } }
    const { wasSentBack, choice } = turn
    const payload = { hook: 'event', input, output: { text: turn.reply }, wasSentBack }
    const { refusal, awaitsPerson } = await ask(id, payload)
    if (awaitsPerson) void quietly(() => wakeOnReview(id, payload, choice))
    if (!refusal) return
    turns.set(id, { reply: '', wasSentBack: true, choice })
    const parts = [{ type: 'text', text: asFeedback(refusal), synthetic: true }]
    await quietly(() => context.client.session.promptAsync({ path: { id }, body: { ...choice, parts } }))
  }

  async function wakeOnReview(id: string, turnEnd: Fields, choice: Fields): Promise<void> {
    const text = await waitForReview(translator, { ...turnEnd, cwd: context.directory }, ifConnected)
    const parts = [{ type: 'text', text, synthetic: true }]
    if (text) await context.client.session.promptAsync({ path: { id }, body: { ...choice, parts } })
  }

  return {
    async 'command.execute.before'({
      sessionID,
      command,
      arguments: typed,
    }: InSession & Fields): Promise<void> {
      commands.set(sessionID, typed ? `/${command} ${typed}` : '')
    },

    async config(configuration: Fields): Promise<void> {
      const actgate = { type: 'local', command: options.mcp }
      if (options.mcp) configuration.mcp = { ...fieldsOf(configuration.mcp), actgate }
    },

    async 'chat.message'(input: InSession, output: { message: Fields; parts: Fields[] }): Promise<void> {
      const { sessionID } = input
      const { id: messageID, agent, model } = output.message
      const isFeedback = turns.get(sessionID)?.wasSentBack && output.parts.every((part) => part.synthetic)
      if (isFeedback) return
      turns.set(sessionID, { reply: '', wasSentBack: false, choice: { agent, model } })
      const briefing = await open(sessionID)
      const typed = commands.get(sessionID)
      commands.delete(sessionID)
      const said = typed === undefined ? output : { parts: [{ type: 'text', text: typed }] }
      const { context: updates } = await ask(sessionID, { hook: 'chat.message', input, output: said })
      const text = paragraphs(...new Set([briefing, updates]))
      // Parts are ordered by id, and this one follows the user's.
      const id = `${optionalText(output.parts.at(-1)?.id) ?? `prt_${newKey()}`}a`
      if (text) output.parts.push({ id, sessionID, messageID, type: 'text', text, synthetic: true })
    },

    async 'tool.execute.before'(input: InSession, output: { args: Fields }): Promise<void> {
      const reply = await ask(input.sessionID, { hook: 'tool.execute.before', input, output })
      if (reply.refusal) throw new Error(reply.refusal)
      // OpenCode ignores a new object.
      if (reply.input) Object.assign(output.args, reply.input)
    },

    async 'tool.execute.after'(input: InSession, output: Fields | undefined): Promise<void> {
      const metadata = { exit: (output?.metadata as Fields | undefined)?.exit }
      const { context: text } = await ask(input.sessionID, {
        hook: 'tool.execute.after',
        input,
        output: { metadata },
      })
      if (!text || !output) return
      if (Array.isArray(output.content)) output.content.push({ type: 'text', text })
      else output.output = `${output.output ?? ''}\n\n${text}`
    },

    async 'experimental.text.complete'({ sessionID }: InSession, { text }: { text: string }): Promise<void> {
      const turn = turns.get(sessionID)
      if (turn) turn.reply = text
    },

    async event({ event }: { event: Fields }): Promise<void> {
      const properties = fieldsOf(event.properties)
      const { id, parentID } = fieldsOf(properties.info)
      const sessionID = optionalText(properties.sessionID)
      if (event.type === 'session.created' && typeof id === 'string')
        parents.set(id, optionalText(parentID) ?? null)
      if (event.type === 'session.compacted' && sessionID)
        await ask(sessionID, { hook: 'event', input: event })
      if (event.type === 'session.idle' && sessionID) {
        const end = endTurn(sessionID).finally(() => ending.delete(end))
        ending.add(end)
      }
    },

    /** `opencode run` leaves as soon as the session is idle, and does not wait for event handlers. */
    async dispose(): Promise<void> {
      await Promise.all(ending)
      for (const [id, turn] of turns) {
        turn.wasSentBack = true
        await endTurn(id)
      }
      await Promise.all(
        [...opened].map((sessionID) => ask(sessionID, { hook: 'session.closed', input: { sessionID } })),
      )
    },
  }
}

async function quietly<Value>(action: () => Promise<Value>): Promise<Value | null> {
  try {
    return await action()
  } catch {
    return null
  }
}
