import type { Translation } from '@/lib/i18n/translation'
import type { conversation as source } from '../en/conversation'

export const conversation: Translation<typeof source> = {
  title: '对话',
}
