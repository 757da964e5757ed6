import type { ProjectRule } from '../policy'
import { matchesWildcards } from '../shell/wildcards'
import type { ClassifiedCall } from '../tool-calls/classify'
import { matchesLoosely, patternWords } from './pattern'

export function rulesInMode(rules: readonly ProjectRule[], modeId: string): ProjectRule[] {
  return rules.filter((rule) => rule.modes === null || rule.modes.includes(modeId))
}

export function namesTool(rule: ProjectRule, tool: string): boolean {
  return rule.kind === 'tool' && matchesWildcards(rule.pattern.trim().toLowerCase(), tool.toLowerCase())
}

/** The `never` rule that refuses a call. The hook asks this too, while the server is down. */
export function findForbiddingRule(
  call: ClassifiedCall,
  rules: readonly ProjectRule[],
  modeId: string,
): ProjectRule | null {
  const forbids = (rule: ProjectRule): boolean => {
    if (rule.kind === 'tool') return namesTool(rule, call.tool)
    const words = patternWords(rule.pattern)
    return call.commands.some((command) => matchesLoosely(words, command))
  }
  return rulesInMode(rules, modeId).find((rule) => rule.effect === 'never' && forbids(rule)) ?? null
}
