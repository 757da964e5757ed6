import type { Translation } from '@/lib/i18n/translation'
import type { settings as source } from '../en/settings'

export const settings: Translation<typeof source> = {
  title: '设置',
}
