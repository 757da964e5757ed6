import type { Translation } from '@/lib/i18n/translation'
import type { audit as source } from '../en/audit'

export const audit: Translation<typeof source> = {
  title: '审计',
}
