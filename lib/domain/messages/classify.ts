import { isActWord } from './act-word'
import { CHINESE } from './chinese'
import { ENGLISH } from './english'
import { simplify } from './fold'
import { ownProse, THING } from './prose'
import { BLANK } from './rules'

export type MessageClass =
  | { kind: 'act' }
  | { kind: 'new_requirement'; matched: string }
  | { kind: 'execution_request' }
  | { kind: 'other' }

// People mix the two languages in one sentence, so every clause is read in both.
const RULES = [CHINESE, ENGLISH]

const CLAUSE = /[^\n,.;!?。、()—]+\??/g
const DECORATION = /[\p{Extended_Pictographic}#•]/gu
/** Only as the whole message: "wait, did you add the test?" halts nothing. */
const PAUSE = /^(?:wait|hold on|hang on|等等|等一下|等下|先等等|慢着)(?: wait){0,3}$/
/** Only as the whole message: "ok, what is left?" asks for no execution. */
const ASSENT =
  /^(?:(?:ok|okay|k|yes|yep|yeah|y|sure|lgtm|(?:looks|sounds) good(?: to me)?|agreed|please|好的|好吧|好|行|可以|没问题|嗯|是的) ?){1,4}$/

/** What a user's message asks for, whatever the phase. Pass a client's prompt through `userWords` first. */
export function classifyMessage(text: string): MessageClass {
  if (isActWord(text)) return { kind: 'act' }
  const clauses = clausesOf(text)
  let asksToExecute = false
  for (const typed of clauses) {
    const clause = simplify(typed)
    if (RULES.some((rules) => rules.isInquiry(clause))) continue
    const matched = requirementIn(clause, typed)
    if (matched !== null) return { kind: 'new_requirement', matched }
    asksToExecute ||= RULES.some((rules) => rules.execution.test(clause))
  }
  const whole = clauses.join(' ')
  if (PAUSE.test(simplify(whole))) return { kind: 'new_requirement', matched: whole }
  return { kind: asksToExecute || ASSENT.test(simplify(whole)) ? 'execution_request' : 'other' }
}

function clausesOf(text: string): string[] {
  const prose = ownProse(text)
    // A block of code or a list is the object of the line above it.
    .replace(/:? ?\n{1,3}(?=§(?:\n|$))|: ?\n{1,3}/g, ` ${THING}\n`)
    .replace(DECORATION, ' ')
    .replace(/ -{1,2} |^ ?[-+] /gm, ',')
    .replace(/: /g, ` ${THING},`)
    // In Chinese, a space does the work of a comma.
    .replace(/(?<=[了吗嗎没沒呢吧的好对對行]) (?=\p{Script=Han})/gu, ',')
    .replace(/ {2,}/g, ' ')
  const clauses = new Set<string>()
  for (const [clause] of prose.matchAll(CLAUSE)) clauses.add(clause.trim())
  clauses.delete('')
  return [...clauses]
}

function requirementIn(clause: string, typed: string): string | null {
  let rest = clause
  for (const rules of RULES) rest = rest.replace(rules.harmless, (phrase) => BLANK.repeat(phrase.length))
  for (const rules of RULES) {
    for (const requirement of rules.requirements) {
      const range = requirement.exec(rest)?.indices?.[1]
      if (range !== undefined) return typed.slice(...range)
    }
  }
  return null
}
