import type { Translation } from '@/lib/i18n/translation'
import type { modes as source } from '../../en/server/modes'

export const modes: Translation<typeof source> = {
  unknown: '未知的模式 {mode}。可用的模式有：{known}。',
}
