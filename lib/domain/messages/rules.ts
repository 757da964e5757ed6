/** One language's reading of a clause, which is folded and keeps its closing question mark. */
export interface ClauseRules {
  /** The clause asks about the work, and so requests nothing. */
  isInquiry(clause: string): boolean
  /** Phrases that hold a trigger word and yet ask for nothing new. Global. */
  harmless: RegExp
  /** Each captures the deciding word in its first group, with indices. The first that matches wins. */
  requirements: readonly RegExp[]
  /** Of a clause with a requirement: it only tells the agent to stop. */
  halt: RegExp
  /** Asks for the work to start or go on. */
  execution: RegExp
}

/** Fills the place of a harmless phrase. It is neither a word nor an object. */
export const BLANK = '¤'

export function trigger(source: string): RegExp {
  return new RegExp(source, 'd')
}
