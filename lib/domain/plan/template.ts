import type { Language, Localized } from '@/lib/domain/language'
import { partLabel } from './advice'
import { PLAN_PARTS, type PlanPart } from './parts'

const SLOTS: Localized<Record<PlanPart | 'title', string>> = {
  en: {
    title: '<title>',
    requirements: '<the request and the core problem>',
    changes: '- `<path from the repository root>`: <what changes>',
    impact: '<the effect on existing features and files>',
    steps: '| # | Task |\n| --- | --- |\n| 1 | <task> |',
    risks: '<what can go wrong, and the way back>',
  },
  zh: {
    title: '<标题>',
    requirements: '<需求和核心问题>',
    changes: '- `<相对于仓库根目录的路径>`：<改动内容>',
    impact: '<对现有功能和文件的影响>',
    steps: '| 序号 | 任务 |\n| --- | --- |\n| 1 | <任务> |',
    risks: '<可能出现的问题和回退办法>',
  },
}

/** The shortest plan, with a slot in angle brackets for each thing to fill in. */
export function planTemplate(language: Language): string {
  const slots = SLOTS[language]
  const parts = PLAN_PARTS.map((part) => `## ${partLabel(part, language)}\n${slots[part]}`)
  return [`# ${slots.title}`, ...parts].join('\n\n')
}

/** The same as the input of `submit_plan`. */
export function partsTemplate(language: Language): string {
  const { title, requirements, impact, risks } = SLOTS[language]
  const [path, change, step] = `${SLOTS[language].changes}${SLOTS[language].steps}`.match(/<.+?>/g) ?? []
  return JSON.stringify({
    parts: { title, requirements, changes: [{ path, change }], impact, steps: [step], risks },
    wait: true,
  })
}
