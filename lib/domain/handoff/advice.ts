import type { Localized } from '@/lib/domain/language'

export type RequiredField =
  'context_for_handoff' | 'trigger_reason' | 'problem_details' | 'modification_suggestions'

interface HandoffAdvice {
  fields: Record<RequiredField, string>
  missing(field: string, content: string): string
  unknownCategory(known: string): string
  notADesignProblem(category: string): string
  vague(suggestion: string): string
}

export const HANDOFF_ADVICE: Localized<HandoffAdvice> = {
  en: {
    fields: {
      context_for_handoff: 'trigger_reason, problem_details and modification_suggestions',
      trigger_reason: 'one sentence that says what is wrong with the design',
      problem_details: 'the full account: what you did, what you saw, and why the design is the cause',
      modification_suggestions: 'one or more concrete changes to the design',
    },
    missing: (field, content) => `${field} is missing or blank. Send the handoff again with ${content}.`,
    unknownCategory: (known) => `category is not a known one. Leave it out, or use one of: ${known}.`,
    notADesignProblem: (category) =>
      `${category} is not a design problem, so Init cannot solve it with a new plan. The Act goes on: fix it yourself within the approved scope. If it needs a person, mark the task as a problem.`,
    vague: (suggestion) =>
      `The suggestion "${suggestion}" is too vague for Init to act on. Say what to change, where, and to what. For example: "In rules/refund.yaml, add a rule that refunds over 500 need a manager's approval."`,
  },
  zh: {
    fields: {
      context_for_handoff: 'trigger_reason、problem_details 和 modification_suggestions',
      trigger_reason: '一句话，说明设计哪里有问题',
      problem_details: '完整的经过：做了什么、看到了什么、为什么原因在设计',
      modification_suggestions: '至少一条针对设计的具体修改建议',
    },
    missing: (field, content) => `${field} 缺失或为空。请补充后重新交接，需要提供：${content}。`,
    unknownCategory: (known) => `category 的取值无法识别。可以不填，或使用以下之一：${known}。`,
    notADesignProblem: (category) =>
      `${category} 不属于设计问题，Init 重写方案也解决不了。本次 Act 仍然有效，请在已批准的范围内自行修复；如果必须由人处理，请把任务标记为“出现问题”。`,
    vague: (suggestion) =>
      `建议“${suggestion}”过于笼统，Init 无法据此修改。请写明改哪里、改什么、改成什么样。例如：“在 rules/refund.yaml 中增加规则：退款超过 500 元须经主管审批。”`,
  },
}
