import type { Translation } from '@/lib/i18n/translation'
import type { handoff as source } from '../../en/server/handoff'

export const handoff: Translation<typeof source> = {
  fields: {
    context_for_handoff: 'trigger_reason、problem_details 和 modification_suggestions',
    trigger_reason: '一句话，说明设计哪里有问题',
    problem_details: '完整的经过：做了什么、看到了什么、为什么原因在设计',
    modification_suggestions: '至少一条针对设计的具体修改建议',
  },
  missing: '{field} 缺失或为空。请补充后重新交接，需要提供：{content}。',
  unknownCategory: 'category 的取值无法识别。可以不填，或使用以下之一：{known}。',
  notADesignProblem:
    '{category} 不属于设计问题，Init 重写方案也解决不了。本次 Act 仍然有效，请在已批准的范围内自行修复；如果必须由人处理，请把任务标记为“出现问题”。',
  vague:
    '建议“{suggestion}”过于笼统，Init 无法据此修改。请写明改哪里、改什么、改成什么样。例如：“在 rules/refund.yaml 中增加规则：退款超过 500 元须经主管审批。”',
}
