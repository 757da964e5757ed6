import type { Language } from '@/lib/domain/language'
import { PLAN_TEXT } from '@/lib/i18n/catalogs/plan'
import { translator } from '@/lib/i18n/translate'
import { partLabel } from './advice'
import { PLAN_PARTS } from './part-names'

/** The shortest plan, with a slot in angle brackets for each thing to fill in. */
export function planTemplate(language: Language): string {
  const t = translator(PLAN_TEXT, language)
  const parts = PLAN_PARTS.map((part) => `## ${partLabel(part, language)}\n${t(`slots.${part}`)}`)
  return [`# ${t('slots.title')}`, ...parts].join('\n\n')
}

/** The same as the input of `submit_plan`. */
export function partsTemplate(language: Language): string {
  const t = translator(PLAN_TEXT, language)
  const [path, change, step] = `${t('slots.changes')}${t('slots.steps')}`.match(/<.+?>/g) ?? []
  return JSON.stringify({
    parts: {
      title: t('slots.title'),
      requirements: t('slots.requirements'),
      changes: [{ path, change }],
      impact: t('slots.impact'),
      steps: [step],
      risks: t('slots.risks'),
    },
    wait: true,
  })
}
