import type { Translation } from '@/lib/i18n/translation'
import type { changes as source } from '../en/changes'

export const changes: Translation<typeof source> = {
  title: '变更',
}
