import type { Translation } from '@/lib/i18n/translation'
import type { tape as source } from '../en/tape'

export const tape: Translation<typeof source> = {
  title: 'RunTape',
}
