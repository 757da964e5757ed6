import type { Continuation, Fields, HookEventDetails, Origin } from '../events'

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {}
}

export function optionalText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined
}

/** A whole number, whether it comes as one or as the first group of a match. */
export function optionalInteger(value: unknown): number | undefined {
  const number = Array.isArray(value) ? Number(value[1]) : value
  return Number.isInteger(number) ? (number as number) : undefined
}

export function requiredText(fields: Fields, name: string): string {
  const text = optionalText(fields[name])
  if (text === undefined) throw new Error(`It has no text in ${name}`)
  return text
}

/** `rootSessionId` is the conversation of a sub-agent that has a session of its own. */
export function originOf(sessionId: string, cwd: unknown, rootSessionId?: unknown): Origin {
  const conversation = optionalText(rootSessionId) ?? sessionId
  return {
    sessionId: conversation,
    cwd: optionalText(cwd) ?? process.cwd(),
    subagent: conversation === sessionId ? undefined : sessionId,
  }
}

/** The start of a conversation, by the reason that most clients give for it. */
export function readStart(source: unknown, clues: Continuation = {}): HookEventDetails {
  const continues = ['resume', 'compact', 'fork'].includes(String(source)) || clues.sessionId !== undefined
  return { type: 'start', cleared: source === 'clear', continues: continues ? clues : undefined }
}

/** Leaves out what is empty, since a strict client rejects a field that it did not expect. */
export function present(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value))
}

/** Some clients hand the hook's words to the agent as a prompt. This marks them as not the user's. */
export function asFeedback(text: string): string {
  return `<hook_feedback>\n${text}\n</hook_feedback>`
}
