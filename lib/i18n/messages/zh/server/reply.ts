import type { Translation } from '@/lib/i18n/translation'
import type { reply as source } from '../../en/server/reply'

export const reply: Translation<typeof source> = {
  headers: {
    plan: '# 模式：Plan',
    act: '# 模式：执行',
  },
  planHeading: '## 更新后的计划',
  wrongForm: '你的回复不符合本项目要求的格式。请保持内容不变，按以下要求重新回复：',
  repairs: {
    header_missing: '第一行写明当前阶段（`# 模式：Plan` 或 `# 模式：执行`），随后空一行。',
    header_wrong:
      '第一行必须与实际阶段一致，严格写作 `# 模式：Plan` 或 `# 模式：执行`，随后空一行。实际阶段可用 `get_status` 查询。',
    header_misplaced: '模式标题只写一次，放在第一行，前面不要有任何内容。',
    order_wrong: '按顺序排列：模式标题、回答与任务进度表，最后才是更新后的计划。',
    progress_missing: '附上任务进度表，并用 `---` 与正文隔开。进度表可从 `get_status` 获取。',
    progress_stale: '进度表必须与已记录的任务一致。状态有变化时，请先调用 `update_task`。',
    plan_missing: '在末尾用 `---` 隔开，于 `## 更新后的计划` 之下给出完整的当前计划。',
    language_flagged: '请使用中文回复，代码和技术术语可以保留原文。',
  },
}
