import { Conversation } from './conversation'
import { HOOK_DEADLINE_MS } from './deadlines'
import type { Fields, HookEvent, Reply, Translator } from './events'
import { noticeCompaction } from './steps/compaction'
import { answerProbe, PROBE_SESSION } from './steps/probe'
import { settingsChanged } from './steps/settings'
import { compacted, start, startSubagent } from './steps/start'
import { afterTool, beforeTool, withoutDecision } from './steps/tools'
import { causeOf } from './text'
import { HOOK_WORDS } from './words'

export interface Response {
  /** In the client's dialect. */
  output: Fields
  /** Why the payload was refused unread. The dialect is then in doubt too, so the exit code must refuse. */
  unreadable?: string
}

/** Answers any payload. It never rejects, and a failure never lets a tool through unless it only reads. */
export async function respond(translator: Translator, payload: unknown): Promise<Response> {
  const fields = typeof payload === 'object' && payload !== null ? (payload as Fields) : {}
  try {
    const event = translator.read(fields)
    if (!event) throw new Error('Its event is unknown')
    return { output: translator.write(await replyTo(translator, event), event.type, fields) }
  } catch (error) {
    return mayPrecedeTool(fields) ? refuseUnread(translator, error) : { output: {} }
  }
}

export function refuseUnread(translator: Translator, error: unknown): Response {
  const refusal = HOOK_WORDS.en.cannotDecide(`The hook could not read it. ${causeOf(error)}`)
  return { output: translator.write({ refusal }, 'before_tool', {}), unreadable: refusal }
}

/** Refusing any other event would swallow a prompt or send a turn round again. */
export function mayPrecedeTool(payload: Fields): boolean {
  const name = payload.hook_event_name ?? payload.hook
  if (typeof name !== 'string' || name === '') return true
  if (/^(post|after|permission)|\.after$|post-execute$/i.test(name)) return false
  return /tool|shell(?!\.env)|mcp/i.test(name) || 'tool_name' in payload
}

async function replyTo(translator: Translator, event: HookEvent): Promise<Reply> {
  const conversation = new Conversation(translator, event)
  let timer: NodeJS.Timeout | undefined
  const deadline = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new Error('The hook ran out of time')), HOOK_DEADLINE_MS)
  })
  try {
    return await Promise.race([step(conversation), deadline])
  } catch (error) {
    if (event.type === 'before_tool') return await withoutDecision(conversation, event.call, error)
    const away = conversation.words.away(causeOf(error))
    return { notice: away, context: away }
  } finally {
    clearTimeout(timer)
  }
}

async function step(conversation: Conversation): Promise<Reply> {
  const { event } = conversation
  noticeCompaction(conversation)
  switch (event.type) {
    case 'start':
      return event.subagent ? startSubagent(conversation) : start(conversation, event.cleared)
    case 'compacted':
      return compacted(conversation)
    case 'end':
      return (await import('./lazy/turn')).endConversation(conversation, event.cleared)
    case 'prompt':
      return (await import('./lazy/turn')).prompt(conversation, event.text)
    case 'subagent_start':
      return startSubagent(conversation)
    case 'before_tool':
      return event.sessionId === PROBE_SESSION
        ? answerProbe(conversation)
        : beforeTool(conversation, event.call)
    case 'after_tool':
      return afterTool(conversation, event.call)
    case 'turn_end':
      return (await import('./lazy/turn')).endTurn(conversation, event.reply, event.wasSentBack)
    case 'settings_changed':
      return settingsChanged(conversation, event.file)
  }
}
