import { planBody } from '../plan/body'
import { maskSecrets } from '../secrets/mask'
import { type RepairedReply, type ReplyContext, repairReply } from './repair'

const EXCERPT_LENGTH = 200

export interface ReviewedReply extends RepairedReply {
  /** The start of the agent's own text. */
  excerpt: string
}

/**
 * A reply as it is kept and answered, with its secrets masked. `context.plan` is a revision's whole text.
 * Without a context nothing is repaired.
 */
export function reviewReply(text: string, context: ReplyContext | null): ReviewedReply {
  const repaired = context
    ? repairReply(text, { ...context, plan: context.plan && planBody(context.plan) })
    : { text, repairs: [] }
  const masked = maskSecrets(text)
  return {
    repairs: repaired.repairs,
    text: repaired.text === text ? masked : maskSecrets(repaired.text),
    excerpt: masked.trim().slice(0, EXCERPT_LENGTH),
  }
}
