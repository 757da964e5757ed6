import { translate } from '@/lib/i18n/translate'
import { findGatedCheckout } from '../connection/find'
import { projectFolderFromEnvironment } from '../connection/project-folder'
import type { Conversation } from './conversation'
import type { Fields, HookEvent, Reply, ToolCall, Translator } from './events'
import { HOOK_TEXT } from './lazy/messages'
import { answerOnce, type Installation } from './once'
import { keepRefusal } from './refusals'
import { replyOf } from './reply'
import { routeCall } from './route'
import { Session } from './session'
import { PROBE_SESSION } from './steps/probe'
import { causeOf, paragraphs } from './text'
import { optionalText, originOf } from './translation/payload'

export interface HookOptions {
  /** The hook is in the user's own settings, so it runs for every conversation and must act only in gated repositories. */
  ifConnected?: boolean | undefined
  /** Missing for a plugin, which is loaded only once. */
  installation?: Installation
  /** Called as soon as the event is known to concern a gated repository. */
  onGated?(): void
}

export interface Response {
  /** In the client's dialect. */
  output: Fields
  /**
   * Set to the reason when the payload could not be read. The reply's format may then be wrong for the client too, so the
   * hook must also refuse through its exit code.
   */
  unreadable?: string
}

/** Answers any payload. It never rejects, and a failure never lets a gated tool through unless it only reads. */
export async function respond(
  translator: Translator,
  payload: unknown,
  options: HookOptions = {},
): Promise<Response> {
  const fields = typeof payload === 'object' && payload !== null ? (payload as Fields) : {}
  let isGated = false
  const onGated = (): void => {
    isGated = true
    options.onGated?.()
  }
  try {
    const event = translator.read(fields)
    if (!event) throw new Error('Its event is unknown')
    if (event.type === 'after_tool' && event.call.kind === 'shell')
      event.call.exitCode = translator.exitCodeOf?.(fields)
    const reply = await replyTo(translator, event, fields, { ...options, onGated })
    return { output: translator.write(reply, event.type, fields) }
  } catch (error) {
    return refuseUnread(translator, fields, error, options.ifConnected && !isGated)
  }
}

/** What cannot be read is refused if it may be a tool call, and if the client works in a gated folder. */
export function refuseUnread(
  translator: Translator,
  fields: Fields,
  error: unknown,
  ifConnected = false,
): Response {
  if (!mayPrecedeTool(fields)) return { output: {} }
  const folders = [optionalText(fields.cwd), projectFolderFromEnvironment(), process.cwd()]
  const gated = folders.find((folder) => folder && findGatedCheckout(folder, translator.client))
  if (ifConnected && !gated) return { output: translator.write({}, 'before_tool', {}) }

  const refusal = translate(HOOK_TEXT, 'en', 'cannotDecide', {
    cause: `The hook could not read it. ${causeOf(error)}`,
  })
  const call: ToolCall = { tool: optionalText(fields.tool_name) ?? 'unknown', kind: 'other', input: {} }
  const sessionId = optionalText(fields.session_id ?? fields.conversation_id) ?? 'unknown'
  const { home } = new Session(
    translator,
    { ...originOf(sessionId, gated), type: 'before_tool', call },
    false,
  )
  if (home) keepRefusal(home, call, refusal)
  return { output: translator.write({ refusal }, 'before_tool', {}), unreadable: refusal }
}

/**
 * Whether a payload may announce a tool call. Only those are refused on a failure, because refusing another event would
 * discard the user's prompt or make the agent continue a finished turn.
 */
export function mayPrecedeTool(payload: Fields): boolean {
  const name = payload.hook_event_name ?? payload.hookEventName ?? payload.hook
  if (typeof name !== 'string' || name === '') return true
  if (/^(post|after|permission)|\.after$|post-execute$/i.test(name)) return false
  return /tool|shell(?!\.env)|mcp/i.test(name) || 'tool_name' in payload
}

async function replyTo(
  translator: Translator,
  event: HookEvent,
  payload: Fields,
  { ifConnected = false, installation, onGated }: HookOptions,
): Promise<Reply> {
  if (event.type === 'ignored') return {}
  const session = new Session(translator, event, ifConnected)
  if (session.home) onGated?.()
  const route = event.type === 'before_tool' ? await routeCall(session, event.call) : null
  const conversations: Conversation[] = route ? [route.conversation ?? []].flat() : session.all()
  if (conversations.length === 0) return {}
  onGated?.()
  const answer = async (): Promise<Reply> =>
    merged(await Promise.all(conversations.map((each) => replyOf(each, route?.several))))
  const mayRepeat = installation !== undefined && event.sessionId !== PROBE_SESSION
  return mayRepeat ? answerOnce(event, payload, installation, answer) : answer()
}

/** Combines the replies of a conversation's runs, when it has runs in several repositories. */
function merged(replies: Reply[]): Reply {
  const [only, another] = replies
  if (!another) return only ?? {}
  const joined = (field: 'refusal' | 'context' | 'notice'): string =>
    paragraphs(...new Set(replies.map((reply) => reply[field])))
  return {
    refusal: joined('refusal'),
    context: joined('context'),
    notice: joined('notice'),
    awaitsPerson: replies.some((reply) => reply.awaitsPerson),
  }
}
