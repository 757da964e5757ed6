import { isActWord } from './act-word'
import { CHINESE } from './chinese'
import { ENGLISH } from './english'
import { simplify } from './fold'
import { ownProse, THING } from './prose'
import { BLANK } from './rules'

export type MessageClass =
  | { kind: 'act' }
  /** With `halts`, the user wants the agent to stop, and asks for no further work. */
  | { kind: 'new_requirement'; matched: string; halts?: true }
  | { kind: 'execution_request' }
  | { kind: 'other' }

// People mix the two languages in one sentence, so every clause is read in both.
const RULES = [CHINESE, ENGLISH]

const CLAUSE = /[^\n,.;!?。、()—]+\??/g
const DECORATION = /[\p{Extended_Pictographic}#•]/gu
/** A request to pause, such as "hold on". It counts only if nothing else is asked: "wait, did you add the test?" is no pause. */
const PAUSE =
  /^(?:(?:no|oh|ok|okay|hey|hmm|actually|please|just|whoa) )?(?:wait|hold (?:on|up|it)|hang on)(?: wait){0,3}(?: (?:a|one|just a) (?:sec|second|minute|min|moment|bit))?(?: please)?(?: (?:let me|lemme|i need to|i want to) .*)?$|^(?:你?先)?(?:等等|等一?下|等一?会儿?|稍等(?:一?下)?|慢着|且慢|别急){1,3}(?:让?我.*)?$/
/** Agreement, such as "ok". It counts only as the whole message: "ok, what is left?" does not ask the agent to go ahead. */
const ASSENT =
  /^(?:(?:ok|okay|k|yes|yep|yeah|y|sure|lgtm|(?:looks|sounds) good(?: to me)?|agreed|please|好的|好吧|好|行|可以|没问题|嗯|是的) ?){1,4}$/

const SHIPPING = /\b(?:commit|push|ship|prs?|(?:pull|merge) request)\b|提交|推送|推上去|合并请求/
const NO_SHIPPING =
  /\b(?:don'?t|do not|never|no need to)(?! forget) (?:\w{1,20} ){0,2}?(?:commit|push|merge|pr|pull request)\b(?: (?:or|and) \w{1,20})?|(?:别|不要|不用|先不)(?!忘)\S{0,3}? ?(?:提交|推送|push|commit|pr)/g

/**
 * Whether the user wants nothing shipped for now. "Commit, but don't push" wants something shipped.
 * Null for a mere question, which changes no earlier wish.
 */
export function holdsShipping(text: string): boolean | null {
  const said = clausesOf(text)
    .map(simplify)
    .filter((clause) => !RULES.some((rules) => rules.isInquiry(clause)))
    .join(',')
  if (said === '') return null
  const rest = said.replace(NO_SHIPPING, ',')
  return rest !== said && !SHIPPING.test(rest)
}

/** What a user's message asks for, whatever the phase. Pass a client's prompt through `userWords` first. */
export function classifyMessage(text: string): MessageClass {
  if (isActWord(text)) return { kind: 'act' }
  const clauses = clausesOf(text)
  let [asksToExecute, asks] = [false, false]
  let requirement: string | null = null
  let noShipping: string | null = null
  for (const typed of clauses) {
    const clause = simplify(typed)
    const isInquiry = RULES.some((rules) => rules.isInquiry(clause))
    asks ||= isInquiry
    const matched = isInquiry ? null : requirementIn(clause, typed)
    if (matched !== null && RULES.some((rules) => rules.halt.test(clause)))
      return { kind: 'new_requirement', matched, halts: true }
    if (matched !== null && simplify(matched).search(NO_SHIPPING) >= 0) noShipping ??= matched
    else requirement ??= matched
    asksToExecute ||= !isInquiry && RULES.some((rules) => rules.execution.test(clause))
  }
  if (requirement !== null) return { kind: 'new_requirement', matched: requirement }
  if (noShipping !== null && holdsShipping(text))
    return { kind: 'new_requirement', matched: noShipping, halts: true }
  const pause = clauses.slice(0, 2).find((clause) => PAUSE.test(simplify(clause)))
  if (pause !== undefined && !asks && !asksToExecute)
    return { kind: 'new_requirement', matched: pause, halts: true }
  return { kind: asksToExecute || ASSENT.test(simplify(clauses.join(' '))) ? 'execution_request' : 'other' }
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
