import { CLIENTS } from '@/clients'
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

const NEEDS_AN_ACT: Localized = {
  en: 'No rule can allow a commit or a program that changes files. Those need an Act, which allows them by itself.',
  zh: '任何规则都不能允许提交或会修改文件的程序。这些操作需要 Act，Act 本身就会允许它们。',
}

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
  return {
    en: 'Harmless variables are left out when a command is matched, so this never matches. Name the command without them.',
    zh: '匹配命令时会略去无害的变量，所以这条规则永远不会命中。请去掉变量再写命令。',
  }
}

function toolProblem({ pattern, effect }: ProjectRule): Localized | null {
  if (/[\s()]/.test(pattern)) {
    return {
      en: "A tool's name has no spaces or brackets. To name a command, add a command rule such as `npm test *`.",
      zh: '工具名中没有空格或括号。要指定命令，请添加命令规则，例如 `npm test *`。',
    }
  }
  if (effect !== 'never' && GATED_TOOLS.has(pattern.toLowerCase())) {
    return {
      en: `${pattern} is a shell or file tool, which no rule can allow as a whole. Add a rule for the command instead.`,
      zh: `${pattern} 是 shell 或文件工具，任何规则都不能整体允许它。请改为给具体命令添加规则。`,
    }
  }
  return null
}

function syntaxProblem(pattern: string): Localized | null {
  const unquoted = pattern.replace(/'[^']*'|"[^"]*"/g, '')
  if (/['"]/.test(unquoted)) return { en: 'A quote in it is not closed.', zh: '其中有引号没有闭合。' }
  if (/^mcp__\S+$/.test(pattern))
    return { en: "This is a tool's name. Add it as a tool rule.", zh: '这是工具名。请把它添加为工具规则。' }
  if (/^\w+\(.*\)$/.test(pattern))
    return {
      en: 'Write only the command, without a tool and brackets around it: `npm test *`.',
      zh: '只写命令本身，不要在外面加工具名和括号：`npm test *`。',
    }
  const operator = /&&|\|\||[|;&\n]/.exec(unquoted.replace(/[<>]&/g, '>'))?.[0]
  if (operator) {
    const joint = operator === '\n' ? 'a line break' : `\`${operator}\``
    return {
      en:
        `A rule is matched against each command by itself, so a pattern with ${joint} never matches. ` +
        'Name the one command that matters: `npm test *` also covers `cd web && npm test`.',
      zh: `规则逐条匹配命令，所以含有${operator === '\n' ? '换行' : ` ${joint} `}的模式永远不会命中。请只写关键的那条命令：\`npm test *\` 也涵盖 \`cd web && npm test\`。`,
    }
  }
  if (/[<>]/.test(unquoted))
    return {
      en: 'A redirect is not part of a command, so it never matches. Leave it out.',
      zh: '重定向不属于命令，所以永远不会命中。请去掉它。',
    }
  if (/[$`()]/.test(unquoted)) {
    return {
      en: 'A rule sees a command after the shell has filled in variables and substitutions. Write * in their place.',
      zh: '规则看到的是 shell 展开变量和替换之后的命令。请在这些位置写 *。',
    }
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
  if (call.selfApproval !== null)
    return {
      en: "No rule can allow Actgate's own administration or data.",
      zh: '任何规则都不能允许 Actgate 自身的管理操作或数据访问。',
    }
  if (call.writes.some(({ path }) => normalizePath(path).inside)) return NEEDS_AN_ACT
  const inAct = rule.effect === 'after_act'
  // The rule goes first, so that it is the one credited when another allows the same.
  const matches = applyRules(call, { rules: [rule, ...others], modeId, inAct })
  const stricter = matches.blockedBy ?? matches.awaitsAct
  if (stricter) {
    return {
      en: `The stricter rule \`${stricter.pattern}\` (${stricter.effect}) overrides it. Remove or narrow that rule first.`,
      zh: `更严格的规则 \`${stricter.pattern}\`（${stricter.effect}）会覆盖它。请先删除或收窄那条规则。`,
    }
  }
  const namesHazard = call.commands.some(({ hazards }) => hazards) && matches.hazards.length === 0
  const isUsed = matches.allowedBy.includes(rule)
  if (isUsed && (namesHazard || (matches.unknown.length === 0 && call.writes.length === 0))) return null
  const better = proposeRuleFor(call, { rules: isUsed ? [rule] : [], modeId })
  if (better && isUsed)
    return {
      en: `It starts another command, which needs a rule of its own first: \`${better.pattern}\`.`,
      zh: `它会启动另一条命令，需要先为那条命令添加规则：\`${better.pattern}\`。`,
    }
  if (better)
    return {
      en: `Wrappers and harmless variables are left out when a command is matched. Write \`${better.pattern}\`.`,
      zh: `匹配命令时会略去包装命令和无害的变量。请写成 \`${better.pattern}\`。`,
    }
  return NEEDS_AN_ACT
}
