import type { Language } from '@/lib/domain/language'
import { REPLY_TEXT } from '@/lib/i18n/catalogs/reply'
import { translator } from '@/lib/i18n/translate'
import type { ReplyRepair } from './repairs'

/** What to tell an agent that is sent back. Empty when there is nothing to repair. */
export function explainRepairs(repairs: readonly ReplyRepair[], language: Language): string {
  if (repairs.length === 0) return ''
  const t = translator(REPLY_TEXT, language)
  return [t('wrongForm'), ...repairs.map((repair) => `- ${t(`repairs.${repair}`)}`)].join('\n')
}
