import type { Translation } from '@/lib/i18n/translation'
import type { modes as source } from '../en/modes'

export const modes: Translation<typeof source> = {
  title: '模式',
}
