import { listPaths } from '@/lib/domain/gate/reasons'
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
    changes: 'each file by its path, and what changes in it',
    impact: 'the effect on existing features and files, or why there is none',
    steps: 'the tasks, as a numbered list',
    risks: 'what can go wrong and how to undo it',
  },
  zh: {
    requirements: '用户的需求和核心问题',
    changes: '每个文件的路径及其改动',
    impact: '对现有功能和文件的影响，或没有影响的原因',
    steps: '各项任务（编号列表）',
    risks: '可能出现的问题和回退办法',
  },
}

const ADVICE: Localized<
  Record<PlanGap['reason'], (label: string, contents: string, part: PlanPart) => string>
> = {
  en: {
    absent: (label, contents, part) =>
      `${label}: it is missing. Give ${contents}, in parts.${part} or under the heading "## ${label}".`,
    empty: (label, contents) =>
      `${label}: nothing is filled in (a template slot, "TBD" or "None" does not count). Give ${contents}.`,
    no_table: (label, contents) => `${label}: no table or list holds a task. Give ${contents}.`,
    no_paths: (label) =>
      `${label}: no file is named, so Act would permit no change. Give each path in parts.changes, or in backticks, relative to the root of the repository (\`src/app.ts\`, or \`docs/\` for a folder). A "files" list, if you send one, replaces them and must not be empty.`,
  },
  zh: {
    absent: (label, contents, part) =>
      `${label}：缺少这一部分。请在 parts.${part} 中或标题“## ${label}”之下写出${contents}。`,
    empty: (label, contents) =>
      `${label}：尚未填写（模板占位符、“待补充”或“无”不算内容）。请写出${contents}。`,
    no_table: (label, contents) => `${label}：没有包含任务的表格或列表。请写出${contents}。`,
    no_paths: (label) =>
      `${label}：没有列出任何文件，Act 之后也无法修改。请在 parts.changes 中或用反引号写出相对于仓库根目录的路径（如 \`src/app.ts\`，目录写作 \`docs/\`）。如果提交了 files 列表，则以该列表为准，且不能为空。`,
  },
}

/** A part's name, which is also a heading that the reader accepts for it. */
export function partLabel(part: PlanPart, language: Language): string {
  return LABELS[language][part]
}

/** For each gap, what the part lacks and how to supply it. */
export function explainGaps(gaps: readonly PlanGap[], language: Language): string[] {
  return gaps.map(({ part, reason }) =>
    ADVICE[language][reason](partLabel(part, language), CONTENTS[language][part], part),
  )
}

/** Asks the agent to settle the paths that were guessed, and names those that were left out. */
export function explainDoubtfulPaths(
  guessed: readonly string[],
  skipped: readonly string[],
  language: Language,
): string[] {
  const aboutGuessed: Localized = {
    en: `These paths were only guessed from sentences, and the reviewer sees them marked: ${listPaths(guessed)}. Confirm or correct them: submit parts with only changes, listing every path.`,
    zh: `以下路径只是从句子中推测出来的，审核人会看到相应标记：${listPaths(guessed)}。请确认或更正：只提交 parts 中的 changes，并列出全部路径。`,
  }
  const aboutSkipped: Localized = {
    en: `These look like paths, and are not in the scope: ${listPaths(skipped)}. If they are to change, list them in parts.changes, relative to the root of the repository.`,
    zh: `以下内容看起来像路径，但没有列入范围：${listPaths(skipped)}。如果需要修改，请在 parts.changes 中用相对于仓库根目录的路径列出。`,
  }
  return [
    ...(guessed.length > 0 ? [aboutGuessed[language]] : []),
    ...(skipped.length > 0 ? [aboutSkipped[language]] : []),
  ]
}

export function explainSurplusRows(count: number, language: Language): string[] {
  const sentence: Localized = {
    en: `Only the first ${LIMITS.planTasks} rows became tasks. The other ${count} stay in the plan, and are not tracked.`,
    zh: `只有前 ${LIMITS.planTasks} 行成为任务。其余 ${count} 行保留在方案中，但不跟踪进度。`,
  }
  return count > 0 ? [sentence[language]] : []
}
