import type { ProjectRule } from '../policy'
import { classifyCommand } from '../shell/classify'
import type { Hazard } from '../shell/hazards/types'
import type { SimpleCommand } from '../shell/types'
import type { ClassifiedCall } from '../tool-calls/classify'
import { findForbiddingRule, namesTool, rulesInMode } from './forbid'
import { exactPattern, matchesExactly, patternWords, textOf, wordsOf } from './pattern'
import { rewritingFlag } from './test-commands'

export interface RuleContext {
  rules: readonly ProjectRule[]
  modeId: string
  inAct: boolean
}

/** A hazard together with the command that has it, as text. */
export interface CommandHazard {
  command: string
  hazard: Hazard
}

/** What a project's rules say about one call. */
export interface RuleMatches {
  /** The `never` rule that refuses the call. */
  blockedBy: ProjectRule | null
  /** The rules that allow parts of the call. */
  allowedBy: ProjectRule[]
  /** An `after_act` rule that would allow a part, were the run in Act. */
  awaitsAct: ProjectRule | null
  /** The parts whose effect is still unknown, as text. */
  unknown: string[]
  /** The hazards that no rule names. */
  hazards: CommandHazard[]
}

export function applyRules(call: ClassifiedCall, { rules, modeId, inAct }: RuleContext): RuleMatches {
  const blockedBy = findForbiddingRule(call, rules, modeId)
  const matches: RuleMatches = {
    blockedBy,
    allowedBy: [],
    awaitsAct: null,
    unknown: [...call.unknownSyntax],
    hazards: [],
  }
  if (blockedBy) return matches
  const allowing = rulesInMode(rules, modeId).filter((rule) => rule.effect !== 'never')
  const forCommands = allowing
    .filter((rule) => rule.kind === 'command')
    .map((rule) => ({ rule, words: patternWords(rule.pattern) }))

  const isAllowedBy = (candidates: readonly ProjectRule[]): boolean => {
    const strictest = candidates.find((rule) => rule.effect === 'after_act') ?? candidates[0]
    if (!strictest) return false
    if (strictest.effect === 'after_act' && !inAct) {
      matches.awaitsAct ??= strictest
      return false
    }
    if (!matches.allowedBy.includes(strictest)) matches.allowedBy.push(strictest)
    return true
  }
  if (call.unknownTool && !isAllowedBy(allowing.filter((rule) => namesTool(rule, call.tool)))) {
    matches.unknown.push(call.tool)
  }
  for (const command of call.commands.filter(({ effect, hazards }) => effect === 'unknown' || hazards)) {
    const text = textOf(command)
    const matching = forCommands.filter(({ words }) => matchesExactly(words, command))
    const vouching = matching.filter(({ words }) => mayVouchFor(words, command)).map(({ rule }) => rule)
    if (command.effect === 'unknown' && !isAllowedBy(vouching)) matches.unknown.push(text)
    for (const hazard of command.hazards ?? []) {
      const naming = matching
        .filter(({ rule, words }) => namesHazard(words, hazard) || deploysAfterAct(rule, words, hazard))
        .map(({ rule }) => rule)
      if (!isAllowedBy(naming)) matches.hazards.push({ command: text, hazard })
    }
  }
  return matches
}

/**
 * Whether a rule's pattern may allow this command. A wildcard is not enough for git's `push` or `fetch`, nor for a flag such
 * as `--fix` after a test command: the pattern has to spell those out.
 */
function mayVouchFor(pattern: readonly string[], command: SimpleCommand): boolean {
  if (command.words[0]?.text === 'git' && !pattern.includes('push') && !pattern.includes('fetch'))
    return false
  const flag = rewritingFlag(wordsOf(command))
  return command.ruleMayAllow && (flag === undefined || pattern.includes(flag))
}

/** An `after_act` rule such as `kubectl rollout *` is there to let an approved run change a running system. */
function deploysAfterAct({ effect }: ProjectRule, [program]: readonly string[], { action }: Hazard): boolean {
  return effect === 'after_act' && action === 'deploy' && program !== '*'
}

/**
 * Whoever wrote `npm *` did not think of `npm publish`, nor of `--force` when they wrote `git push origin main *`. So a
 * rule covers a hazard only if its own words, without the last `*`, have that hazard too.
 */
function namesHazard(pattern: readonly string[], { action }: Hazard): boolean {
  const fixed = pattern.at(-1) === '*' ? pattern.slice(0, -1) : pattern
  const start = Math.max(
    0,
    fixed.findIndex((word) => !/^\w+=/.test(word)),
  )
  const words = fixed.slice(start).map((word) => word.replace(/[*\uFDD5]/g, 'x'))
  const { commands } = classifyCommand(exactPattern(words))
  return commands.some(({ hazards }) => hazards?.some((hazard) => hazard.action === action))
}
