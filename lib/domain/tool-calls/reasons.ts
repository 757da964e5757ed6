import type { Localized } from '../language'

const LONGEST_QUOTE = 120

export function quoted(text: string): string {
  const line = text.slice(0, LONGEST_QUOTE + 1).replace(/\s+/g, ' ')
  return `\`${line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line}\``
}

interface CallReasons {
  blocked(pattern: string): string
  unknown(part: string): string
  awaitsAct(pattern: string): string
  ruleCouldAllow(pattern: string): string
}

/** What a tool call's refusal says besides the gate's own reason. Each argument arrives quoted. */
export const CALL_REASONS: Localized<CallReasons> = {
  en: {
    blocked: (pattern) =>
      `The project's rule ${pattern} forbids this in every phase. Nothing was run. ` +
      'Do not reach the same end another way: go on without it, or ask a person to do it.',
    unknown: (part) =>
      ` Actgate cannot tell that ${part} only reads. To look around, use read tools or commands such as ` +
      'cat, rg, find and git log.',
    awaitsAct: (pattern) =>
      ` The project's rule ${pattern} allows it once a person has pressed Act on your plan.`,
    ruleCouldAllow: (pattern) =>
      ` If it changes nothing, an admin can allow it with the project rule ${pattern}.`,
  },
  zh: {
    blocked: (pattern) =>
      `项目规则 ${pattern} 在任何阶段都禁止此操作，本次没有执行。请不要换一种方式绕过：跳过这一步，或请人工处理。`,
    unknown: (part) =>
      `Actgate 无法确认 ${part} 只做读取。查看代码请使用读取工具，或 cat、rg、find、git log 等命令。`,
    awaitsAct: (pattern) => `方案获得 Act 之后，项目规则 ${pattern} 即允许此操作。`,
    ruleCouldAllow: (pattern) => `如果它不会改动任何文件，管理员可以添加项目规则 ${pattern} 来放行。`,
  },
}
