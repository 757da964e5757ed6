import { CLIENTS } from '@/clients'
import { RULE_TEXT } from '@/lib/i18n/catalogs/rules'
import { localize } from '@/lib/i18n/translate'
import type { Localized } from '../language'
import { normalizePath } from '../paths/normalize'
import type { ProjectRule } from '../policy'
import { type ClassifiedCall, classifyCall } from '../tool-calls/classify'
import { applyRules } from './apply'
import { findForbiddingRule } from './forbid'
import { patternWords } from './pattern'
import { proposeRuleFor } from './propose'

/** No mode has this id, so only the rules for every mode apply in it. */
const ANY_MODE = ''

const GATED_TOOLS = new Set(
  Object.values(CLIENTS)
    .flatMap(({ tools }) => [...tools.shells, ...Object.keys({ ...tools.writes, ...tools.patches })])
    .map((tool) => tool.toLowerCase()),
)

/**
 * Why a rule would never do what it says, as a sentence for the person who wrote it. Null when it works. `others` are
 * the rules that it has to work beside.
 */
export function findRuleProblem(rule: ProjectRule, others: readonly ProjectRule[]): Localized | null {
  const formProblem = rule.kind === 'tool' ? toolProblem(rule) : syntaxProblem(rule.pattern)
  if (formProblem) return formProblem
  if (rule.effect === 'never') return forbiddingProblem(rule)
  const samples = samplesOf(rule).filter((call) => call.effect !== 'read')
  for (const modeId of rule.modes ?? [ANY_MODE]) {
    const problems = samples.map((call) => problemWith(call, rule, others, modeId))
    if (problems.length > 0 && !problems.includes(null)) return problems.at(-1) ?? null
  }
  return null
}

function forbiddingProblem(rule: ProjectRule): Localized | null {
  if (rule.kind === 'tool' || !/^\w+=/.test(rule.pattern)) return null
  const everywhere = { ...rule, modes: null }
  if (samplesOf(rule).some((call) => findForbiddingRule(call, [everywhere], ANY_MODE))) return null
  return localize(RULE_TEXT, 'harmlessVariables')
}

function toolProblem({ pattern, effect }: ProjectRule): Localized | null {
  if (/[\s()]/.test(pattern)) {
    return localize(RULE_TEXT, 'notAToolName')
  }
  if (effect !== 'never' && GATED_TOOLS.has(pattern.toLowerCase())) {
    return localize(RULE_TEXT, 'gatedTool', { pattern })
  }
  return null
}

function syntaxProblem(pattern: string): Localized | null {
  const unquoted = pattern.replace(/'[^']*'|"[^"]*"/g, '')
  if (/['"]/.test(unquoted)) return localize(RULE_TEXT, 'unclosedQuote')
  if (/^mcp__\S+$/.test(pattern)) return localize(RULE_TEXT, 'toolAsCommand')
  if (/^\w+\(.*\)$/.test(pattern)) return localize(RULE_TEXT, 'wrappedInTool')
  const operator = /&&|\|\||[|;&\n]/.exec(unquoted.replace(/[<>]&/g, '>'))?.[0]
  if (operator) {
    return localize(RULE_TEXT, 'severalCommands', { operator: operator === '\n' ? 'newline' : operator })
  }
  if (/[<>]/.test(unquoted)) return localize(RULE_TEXT, 'redirect')
  if (/[$`()]/.test(unquoted)) {
    return localize(RULE_TEXT, 'substitution')
  }
  return null
}

/** Calls that the rule is plainly meant for: its own words, with and without one more where it ends in `*`. */
function samplesOf({ kind, pattern }: ProjectRule): ClassifiedCall[] {
  if (kind === 'tool') return [classifyCall({ tool: pattern.replaceAll('*', 'x'), kind: 'other' }, {})]
  const words = patternWords(pattern)
  const forms = words.at(-1) === '*' ? [words.slice(0, -1), words] : [words]
  return forms.map((form) => {
    const filledIn = form.map((word) => word.replaceAll('*', 'x').replaceAll('\uFDD5', '*'))
    // Quotes keep every word as it is, but a variable's name and the `~` of a home folder must stand outside them.
    const command = filledIn.map((word) =>
      word.replace(/^(\w+=|~\/)?(.*)$/s, (_all, start = '', rest) => start + quote(rest)),
    )
    return classifyCall({ tool: 'Bash', kind: 'shell', command: command.join(' ') }, {})
  })
}

function quote(word: string): string {
  return word === '' || /^[\w./:=@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`
}

function problemWith(
  call: ClassifiedCall,
  rule: ProjectRule,
  others: readonly ProjectRule[],
  modeId: string,
): Localized | null {
  if (call.selfApproval !== null) return localize(RULE_TEXT, 'ownAdministration')
  if (call.writes.some(({ path }) => normalizePath(path).inside)) return localize(RULE_TEXT, 'needsAct')
  const inAct = rule.effect === 'after_act'
  // The rule goes first, so that it is the one credited when another allows the same.
  const matches = applyRules(call, { rules: [rule, ...others], modeId, inAct })
  const stricter = matches.blockedBy ?? matches.awaitsAct
  if (stricter) {
    return localize(RULE_TEXT, 'overridden', { pattern: stricter.pattern, effect: stricter.effect })
  }
  const namesHazard = call.commands.some(({ hazards }) => hazards) && matches.hazards.length === 0
  const isUsed = matches.allowedBy.includes(rule)
  if (isUsed && (namesHazard || (matches.unknown.length === 0 && call.writes.length === 0))) return null
  const better = proposeRuleFor(call, { rules: isUsed ? [rule] : [], modeId })
  if (better && isUsed) return localize(RULE_TEXT, 'startsAnotherCommand', { pattern: better.pattern })
  if (better) return localize(RULE_TEXT, 'wrapper', { pattern: better.pattern })
  return localize(RULE_TEXT, 'needsAct')
}
