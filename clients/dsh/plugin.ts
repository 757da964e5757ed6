// Published as `actgate/dsh`.
import { randomUUID } from 'node:crypto'
import type { PluginOptions } from '@/cli/connect/hook-settings'
import { findGatedCheckout } from '@/cli/connection/find'
import { readConnection } from '@/cli/connection/store'
import type { Fields, Reply } from '@/cli/hook/events'
import { respond } from '@/cli/hook/respond'
import { paragraphs } from '@/cli/hook/text'
import { waitForReview } from '@/cli/hook/wake'
import type { Language } from '@/lib/domain/language'
import {
  CORE_BEHAVIOR,
  CORE_BEHAVIOR_ZH,
  MODE_NAMES,
  type ModeName,
  SWITCH_MODE,
  SWITCH_MODE_DESCRIPTION,
  SWITCH_MODE_DESCRIPTION_ZH,
  switchMode,
} from '@/lib/domain/mindsets'
import type { Agent, Context, Execution, Message, Session } from './plugin-types'
import { translator } from './translator'

export const name = 'actgate'
export const inject = ['tools', 'systemPrompt']

const SECTION_ORDER = 10

interface Turn {
  /**
   * The reason why the session started, kept until the next step briefs the agent. dsh does not wait for its start event's
   * handlers.
   */
  pendingStart?: string | undefined
  reply?: string
  wasSentBack?: boolean
}

export function apply(context: Context, options?: PluginOptions): void {
  const ifConnected = options?.ifConnected ?? false
  const checkout = findGatedCheckout(process.cwd(), 'dsh')
  if (ifConnected && !checkout) {
    // The process may still open a connected repository later, or write into one.
    gate(context, '', ifConnected)
    return
  }
  const language = readConnection(checkout?.repository ?? null)?.language === 'zh' ? 'zh' : 'en'
  const core = language === 'zh' ? CORE_BEHAVIOR_ZH : CORE_BEHAVIOR
  context.systemPrompt.section({ name: 'actgate:core-behavior', order: SECTION_ORDER, text: core })
  context.tools.register(switchModeTool(language))
  gate(context, core, ifConnected)
}

function switchModeTool(language: Language): Fields {
  const mode = { type: 'string', enum: [...MODE_NAMES] }
  return {
    name: SWITCH_MODE,
    description: language === 'zh' ? SWITCH_MODE_DESCRIPTION_ZH : SWITCH_MODE_DESCRIPTION,
    parameters: { type: 'object', properties: { mode }, required: ['mode'] },
    output: {
      schema: {
        type: 'object',
        properties: { mode, mindset: { type: 'string' } },
        required: ['mode', 'mindset'],
      },
      render: (_input: unknown, value: unknown) => [{ type: 'text', text: JSON.stringify(value) }],
    },
    execute: async (input: { mode: ModeName }) => switchMode(input.mode, language),
  }
}

function gate(context: Context, core: string, ifConnected: boolean): void {
  const roots = new Map<string, string>()
  const turns = new WeakMap<Session, Turn>()
  const note = (session: Session, changes: Turn): void => {
    turns.set(session, { ...turns.get(session), ...changes })
  }

  async function ask(hook: string, agent: Agent | undefined, fields: Fields): Promise<Reply> {
    const { id, cwd, parentSession, origin } = agent?.session.header ?? {}
    // A fork has a parent too, but is a conversation of its own.
    if (id && parentSession && origin === 'subagent') roots.set(id, roots.get(parentSession) ?? parentSession)
    const payload = {
      ...fields,
      hook,
      cwd,
      sessionId: id,
      rootSessionId: id && roots.get(id),
      forkedFrom: parentSession,
    }
    const reply: Reply = (await respond(translator, payload, { ifConnected })).output
    if (reply.awaitsPerson && agent) void wakeOnReview(agent, payload, ifConnected).catch(() => {})
    // The system prompt already holds the core behaviour.
    return { refusal: reply.refusal?.replace(core, ''), context: reply.context?.replace(core, '').trim() }
  }

  context.on('agent/session-start', ({ agent, source }) => note(agent.session, { pendingStart: source }))

  context.on('agent/disposed', ({ agent }) => void ask('agent/disposed', agent, {}))

  context.on('session/event', (session, { type, data }) => {
    if (type === 'assistant/message' && data.message) note(session, { reply: textOf(data.message) })
    if (type === 'compaction/end') note(session, { pendingStart: 'compact' })
  })

  context.on('agent/pre-step', async ({ agent, messages }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter') return decision
    const source = turns.get(agent.session)?.pendingStart
    note(agent.session, { pendingStart: undefined })
    const told = [source && (await ask('agent/session-start', agent, { source })).context]
    for (const typed of messages.filter((each) => each.source.kind === 'user')) {
      note(agent.session, { wasSentBack: false })
      told.push((await ask('agent/pre-step', agent, { text: textOf(typed) })).context)
    }
    const text = paragraphs(...new Set(told))
    return text ? { ...decision, messages: [...(decision.messages ?? []), message(text)] } : decision
  })

  context.on('tools/pre-execute', async (execution, next) => {
    const { refusal } = await ask('tools/pre-execute', execution.agent, callFields(execution))
    return refusal ? { kind: 'deny', reason: refusal } : next()
  })

  context.on('tools/post-execute', async (execution, result, next) => {
    const fields = { ...callFields(execution), exitCode: result.value?.exitCode }
    const { context: text } = await ask('tools/post-execute', execution.agent, fields)
    const decision = await next()
    if (!text) return decision
    return { ...decision, additionalContexts: [...(decision.additionalContexts ?? []), message(text)] }
  })

  context.on('agent/turn-stopping', async ({ agent }) => {
    const { reply, wasSentBack } = turns.get(agent.session) ?? {}
    const { refusal } = await ask('agent/turn-stopping', agent, { text: reply, wasSentBack })
    note(agent.session, { reply: '', wasSentBack: refusal !== undefined })
    if (refusal) agent.steer(message(refusal))
  })
}

async function wakeOnReview(agent: Agent, turnEnd: Fields, ifConnected: boolean): Promise<void> {
  const text = await waitForReview(translator, turnEnd, ifConnected)
  if (text) agent.followup(message(text))
}

function callFields(execution: Execution): Fields {
  return { callId: execution.callId, name: execution.name, arguments: execution.arguments }
}

function textOf({ content }: Message): string {
  return content.flatMap((block) => (block.type === 'text' && block.text) || []).join('\n')
}

function message(text: string): Message {
  const source = { kind: 'plugin', plugin: name }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}
