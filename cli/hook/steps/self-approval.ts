// The ways to approve its own plan that an agent has on this machine, and that the server cannot see.
import { ActgateError } from '@/lib/domain/errors'
import { isActWord } from '@/lib/domain/messages/act-word'
import { userWords } from '@/lib/domain/messages/injected'
import { digest } from '../../connection/files'
import { PERSONAL_TOKEN, readStoredConnection } from '../../connection/store'
import type { Conversation } from '../conversation'
import type { ToolCall } from '../events'

/** A scheduled prompt, or a message to a conversation, may come back to the hook as if the user had typed it. */
export function saysAct({ input }: ToolCall): boolean {
  return [input.prompt, input.message].some((text) => typeof text === 'string' && isActWord(userWords(text)))
}

/** The agent shares the hook's environment, where the token that was given to `connect` is easily left. */
export async function requireAgentToken(conversation: Conversation): Promise<void> {
  const { server, memory } = conversation
  const token = process.env.ACTGATE_TOKEN?.trim()
  if (!token || digest(token) === memory.agentToken) return
  if (memory.repository !== null && token === readStoredConnection(memory.repository)?.token) return
  const { type } = await server.perform('getCaller', {})
  if (type === 'person') throw new ActgateError('forbidden', PERSONAL_TOKEN)
  conversation.remember({ agentToken: digest(token) })
}
