import type { Language, Localized } from '@/lib/domain/language'
import { LIMITS } from '@/lib/domain/limits'
import type { PlanPart } from './parts'
import type { PlanGap } from './read'

const LABELS: Localized<Record<PlanPart, string>> = {
  en: {
    requirements: 'Requirements',
    changes: 'Changes',
    impact: 'Impact',
    steps: 'Implementation Plan',
    risks: 'Risks',
  },
  zh: {
    requirements: '需求分析',
    changes: '修改方案',
    impact: '影响分析',
    steps: '实施计划',
    risks: '风险评估',
  },
}

const CONTENTS: Localized<Record<PlanPart, string>> = {
  en: {
    requirements: 'what was asked for and the core problem',
    changes: 'each file by its path in backticks, and what changes in it',
    impact: 'the effect on existing features and files, or why there is none',
    steps: 'a Markdown table with the header "| # | Task |" and one row for each task',
    risks: 'what can go wrong and how to undo it',
  },
  zh: {
    requirements: '用户的需求和核心问题',
    changes: '每个文件的路径（用反引号括起）及其改动',
    impact: '对现有功能和文件的影响，或没有影响的原因',
    steps: '表头为“| 序号 | 任务 |”的 Markdown 表格，每个任务一行',
    risks: '可能出现的问题和回退办法',
  },
}

const ADVICE: Localized<Record<PlanGap['reason'], (label: string, contents: string) => string>> = {
  en: {
    absent: (label, contents) =>
      `${label}: add the heading "## ${label}" on a line of its own, and under it ${contents}.`,
    empty: (label, contents) =>
      `${label}: nothing is filled in (a template slot, "TBD" or "None" does not count). Give ${contents}.`,
    no_table: (label, contents) =>
      `${label}: no table holds a task (a list does not count). Give ${contents}.`,
    no_paths: (label) =>
      `${label}: no file is named, so Act would permit no change. Write each path in backticks, relative to the root of the repository (\`src/app.ts\`, or \`docs/\` for a folder). A "files" list, if you send one, replaces them and must not be empty.`,
  },
  zh: {
    absent: (label, contents) => `${label}：请单独用一行添加标题“## ${label}”，并在其下写出${contents}。`,
    empty: (label, contents) =>
      `${label}：尚未填写（模板占位符、“待补充”或“无”不算内容）。请写出${contents}。`,
    no_table: (label, contents) => `${label}：没有包含任务的表格（列表不算）。请写出${contents}。`,
    no_paths: (label) =>
      `${label}：没有列出任何文件，Act 之后也无法修改。请用反引号写出相对于仓库根目录的路径（如 \`src/app.ts\`，目录写作 \`docs/\`）。如果提交了 files 列表，则以该列表为准，且不能为空。`,
  },
}

/** A part's name, which is also a heading that the reader accepts for it. */
export function partLabel(part: PlanPart, language: Language): string {
  return LABELS[language][part]
}

/** For each gap, what the part lacks and how to supply it. */
export function explainGaps(gaps: readonly PlanGap[], language: Language): string[] {
  return gaps.map(({ part, reason }) =>
    ADVICE[language][reason](partLabel(part, language), CONTENTS[language][part]),
  )
}

export function explainSurplusRows(count: number, language: Language): string[] {
  const sentence: Localized = {
    en: `Only the first ${LIMITS.planTasks} rows became tasks. The other ${count} stay in the plan, and are not tracked.`,
    zh: `只有前 ${LIMITS.planTasks} 行成为任务。其余 ${count} 行保留在方案中，但不跟踪进度。`,
  }
  return count > 0 ? [sentence[language]] : []
}
