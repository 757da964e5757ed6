import type { Language, Localized } from '@/lib/domain/language'

export const REPLY_REPAIRS = [
  'header_missing',
  'header_wrong',
  'header_misplaced',
  'order_wrong',
  'progress_missing',
  'progress_stale',
  'plan_missing',
  'language_flagged',
] as const
export type ReplyRepair = (typeof REPLY_REPAIRS)[number]

const OPENING: Localized = {
  en: 'Your reply is not in the form that this project asks for. Send it again with the same content, and:',
  zh: '你的回复不符合本项目要求的格式。请保持内容不变，按以下要求重新回复：',
}

const ADVICE: Record<ReplyRepair, Localized> = {
  header_missing: {
    en: 'Begin with the phase, `# Mode: Plan` or `# Mode: Act`, and then a blank line.',
    zh: '第一行写明当前阶段（`# 模式：Plan` 或 `# 模式：执行`），随后空一行。',
  },
  header_wrong: {
    en: 'Make the first line name the true phase, exactly as `# Mode: Plan` or `# Mode: Act`, with a blank line after it. `get_status` tells you the phase.',
    zh: '第一行必须与实际阶段一致，严格写作 `# 模式：Plan` 或 `# 模式：执行`，随后空一行。实际阶段可用 `get_status` 查询。',
  },
  header_misplaced: {
    en: 'Write the mode header once, on the first line, with nothing before it.',
    zh: '模式标题只写一次，放在第一行，前面不要有任何内容。',
  },
  order_wrong: {
    en: 'Keep this order: the header, your answer with the progress table, and last the updated plan.',
    zh: '按顺序排列：模式标题、回答与任务进度表，最后才是更新后的计划。',
  },
  progress_missing: {
    en: 'Include the progress table, set off by `---`. `get_status` returns it.',
    zh: '附上任务进度表，并用 `---` 与正文隔开。进度表可从 `get_status` 获取。',
  },
  progress_stale: {
    en: 'Show the tasks as they are recorded. If a status has changed, call `update_task` first.',
    zh: '进度表必须与已记录的任务一致。状态有变化时，请先调用 `update_task`。',
  },
  plan_missing: {
    en: 'End with the whole current plan, after `---` and under `## Updated plan`.',
    zh: '在末尾用 `---` 隔开，于 `## 更新后的计划` 之下给出完整的当前计划。',
  },
  language_flagged: {
    en: 'Write in Chinese. Code and technical terms may stay as they are.',
    zh: '请使用中文回复，代码和技术术语可以保留原文。',
  },
}

/** What to tell an agent that is sent back. Empty when there is nothing to repair. */
export function explainRepairs(repairs: readonly ReplyRepair[], language: Language): string {
  if (repairs.length === 0) return ''
  return [OPENING[language], ...repairs.map((repair) => `- ${ADVICE[repair][language]}`)].join('\n')
}
