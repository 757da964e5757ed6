import type { Translation } from '@/lib/i18n/translation'
import type { plan as source } from '../en/plan'

export const plan: Translation<typeof source> = {
  title: '方案',
}
