import type { Language } from '@/lib/domain/language'
import { HEADLESS_TEXT } from '@/lib/i18n/catalogs/headless'
import { translator } from '@/lib/i18n/translate'
import type { Side } from './headless'

/** The task counts as the user's message once. Said again during an Act, it would read as a new requirement. */
export function promptFor(side: Side, language: Language, task: string, isFirst: boolean): string {
  const t = translator(HEADLESS_TEXT, language)
  if (isFirst) return `<agent-message>\n${t(side)} ${t('task')}\n</agent-message>\n\n${task}`
  const contained = task.replaceAll('</agent-message>', '<\\/agent-message>')
  return `<agent-message>\n${t(side)}\n\n${t('task')}\n${contained}\n</agent-message>`
}
