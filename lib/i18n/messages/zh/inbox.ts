import type { Translation } from '@/lib/i18n/translation'
import type { inbox as source } from '../en/inbox'

export const inbox: Translation<typeof source> = {
  title: '收件箱',
}
