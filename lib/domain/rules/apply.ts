import type { ProjectRule } from '../policy'
import type { SimpleCommand } from '../shell/types'
import { matchesWildcards } from '../shell/wildcards'
import type { ClassifiedCall } from '../tool-calls/classify'
import { matchesExactly, matchesLoosely, patternWords, wordsOf } from './pattern'

export interface RuleContext {
  rules: readonly ProjectRule[]
  modeId: string
  inAct: boolean
}

export interface Ruling {
  /** The `never` rule that refuses the call. */
  blockedBy: ProjectRule | null
  /** The rules that vouch for parts of the call. */
  allowedBy: ProjectRule[]
  /** An `after_act` rule that would vouch for a part, were the run in Act. */
  awaitsAct: ProjectRule | null
  /** The parts whose effect is still unknown, as text. */
  unknown: string[]
}

interface Compiled {
  rule: ProjectRule
  words: string[]
}

export function applyRules(call: ClassifiedCall, { rules, modeId, inAct }: RuleContext): Ruling {
  const active = rules.filter((rule) => rule.modes === null || rule.modes.includes(modeId))
  const forTool = active.filter((rule) => rule.kind === 'tool' && namesTool(rule, call.tool))
  const forCommands = active
    .filter((rule) => rule.kind === 'command')
    .map((rule): Compiled => ({ rule, words: patternWords(rule.pattern) }))
  const blockedBy =
    forTool.find((rule) => rule.effect === 'never') ?? findBlocking(forCommands, call.commands)
  const ruling: Ruling = { blockedBy, allowedBy: [], awaitsAct: null, unknown: [...call.unknownSyntax] }

  const settle = (matches: readonly ProjectRule[], text: string): void => {
    const strictest = matches.find((rule) => rule.effect === 'after_act') ?? matches[0]
    if (strictest && (strictest.effect === 'always' || inAct)) {
      if (!ruling.allowedBy.includes(strictest)) ruling.allowedBy.push(strictest)
      return
    }
    ruling.awaitsAct ??= strictest ?? null
    ruling.unknown.push(text)
  }
  if (blockedBy) return ruling
  if (call.unknownTool) settle(forTool, call.tool)
  for (const command of call.commands.filter(({ effect }) => effect === 'unknown')) {
    settle(allowingRules(forCommands, command), wordsOf(command).join(' '))
  }
  return ruling
}

function namesTool(rule: ProjectRule, tool: string): boolean {
  return matchesWildcards(rule.pattern.trim().toLowerCase(), tool.toLowerCase())
}

function findBlocking(rules: readonly Compiled[], commands: readonly SimpleCommand[]): ProjectRule | null {
  const blocks = ({ rule, words }: Compiled): boolean =>
    rule.effect === 'never' && commands.some((command) => matchesLoosely(words, command))
  return rules.find(blocks)?.rule ?? null
}

function allowingRules(rules: readonly Compiled[], command: SimpleCommand): ProjectRule[] {
  if (!command.ruleMayAllow) return []
  return rules
    .filter(({ rule, words }) => rule.effect !== 'never' && matchesExactly(words, command))
    .map(({ rule }) => rule)
}
