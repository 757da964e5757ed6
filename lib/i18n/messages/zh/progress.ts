import type { Translation } from '@/lib/i18n/translation'
import type { progress as source } from '../en/progress'

export const progress: Translation<typeof source> = {
  title: '进度',
}
