import { CLIENTS } from '@/clients'
import { normalizePath } from '../paths/normalize'
import type { ProjectRule } from '../policy'
import { type ClassifiedCall, classifyCall } from '../tool-calls/classify'
import { applyRules } from './apply'
import { findForbiddingRule } from './forbid'
import { patternWords } from './pattern'
import { proposeRuleFor } from './propose'

/** No mode has this id, so only the rules for every mode apply in it. */
const ANY_MODE = ''

const NEEDS_AN_ACT =
  'No rule can allow a commit or a program that changes files. Those need an Act, which allows them by itself.'

const GATED_TOOLS = new Set(
  Object.values(CLIENTS)
    .flatMap(({ tools }) => [...tools.shells, ...Object.keys({ ...tools.writes, ...tools.patches })])
    .map((tool) => tool.toLowerCase()),
)

/**
 * Why a rule would never do what it says, as a sentence for the person who wrote it. Null when it works. `others` are
 * the rules that it has to work beside.
 */
export function findRuleProblem(rule: ProjectRule, others: readonly ProjectRule[]): string | null {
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

function forbiddingProblem(rule: ProjectRule): string | null {
  if (rule.kind === 'tool' || !/^\w+=/.test(rule.pattern)) return null
  const everywhere = { ...rule, modes: null }
  if (samplesOf(rule).some((call) => findForbiddingRule(call, [everywhere], ANY_MODE))) return null
  return 'Harmless variables are left out when a command is matched, so this never matches. Name the command without them.'
}

function toolProblem({ pattern, effect }: ProjectRule): string | null {
  if (/[\s()]/.test(pattern)) {
    return "A tool's name has no spaces or brackets. To name a command, add a command rule such as `npm test *`."
  }
  if (effect !== 'never' && GATED_TOOLS.has(pattern.toLowerCase())) {
    return `${pattern} is a shell or file tool, which no rule can allow as a whole. Add a rule for the command instead.`
  }
  return null
}

function syntaxProblem(pattern: string): string | null {
  const unquoted = pattern.replace(/'[^']*'|"[^"]*"/g, '')
  if (/['"]/.test(unquoted)) return 'A quote in it is not closed.'
  if (/^mcp__\S+$/.test(pattern)) return "This is a tool's name. Add it as a tool rule."
  if (/^\w+\(.*\)$/.test(pattern))
    return 'Write only the command, without a tool and brackets around it: `npm test *`.'
  const operator = /&&|\|\||[|;&\n]/.exec(unquoted.replace(/[<>]&/g, '>'))?.[0]
  if (operator) {
    const joint = operator === '\n' ? 'a line break' : `\`${operator}\``
    return (
      `A rule is matched against each command by itself, so a pattern with ${joint} never matches. ` +
      'Name the one command that matters: `npm test *` also covers `cd web && npm test`.'
    )
  }
  if (/[<>]/.test(unquoted)) return 'A redirect is not part of a command, so it never matches. Leave it out.'
  if (/[$`()]/.test(unquoted)) {
    return 'A rule sees a command after the shell has filled in variables and substitutions. Write * in their place.'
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
): string | null {
  if (call.selfApproval !== null) return "No rule can allow Actgate's own administration or data."
  if (call.writes.some(({ path }) => normalizePath(path).inside)) return NEEDS_AN_ACT
  const inAct = rule.effect === 'after_act'
  // The rule goes first, so that it is the one credited when another allows the same.
  const matches = applyRules(call, { rules: [rule, ...others], modeId, inAct })
  const stricter = matches.blockedBy ?? matches.awaitsAct
  if (stricter) {
    return `The stricter rule \`${stricter.pattern}\` (${stricter.effect}) overrides it. Remove or narrow that rule first.`
  }
  const namesHazard = call.commands.some(({ hazards }) => hazards) && matches.hazards.length === 0
  const isUsed = matches.allowedBy.includes(rule)
  if (isUsed && (namesHazard || (matches.unknown.length === 0 && call.writes.length === 0))) return null
  const better = proposeRuleFor(call, { rules: isUsed ? [rule] : [], modeId })
  if (better && isUsed)
    return `It starts another command, which needs a rule of its own first: \`${better.pattern}\`.`
  if (better)
    return `Wrappers and harmless variables are left out when a command is matched. Write \`${better.pattern}\`.`
  return NEEDS_AN_ACT
}
