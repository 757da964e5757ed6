import type { Localized } from '@/lib/domain/language'

export interface FixedSentences {
  /** For a write, or a request to execute, in Plan. */
  planReminder: string
  /** For Act on an incomplete plan. The missing parts follow it. */
  planIncomplete: string
  /** For Act with no plan. */
  noPlan: string
}

export const FIXED_SENTENCES: Localized<FixedSentences> = {
  en: {
    planReminder: "This run is in Plan. Only the 'Act' command switches it to execution.",
    planIncomplete: 'The plan is incomplete, so the run cannot switch to Act. Complete the plan first.',
    noPlan: 'No plan was found. Describe what you need first, and I will write a detailed plan.',
  },
  zh: {
    planReminder: "当前处于Plan模式，只有输入'Act'指令才能切换到执行模式",
    planIncomplete: '方案不完整，无法切换到执行模式。请先补充完整方案。',
    noPlan: '未检测到修改方案。请先描述您的需求，我将输出详细方案。',
  },
}
