import type { Translation } from '@/lib/i18n/translation'
import type { lists as source } from '../../en/server/lists'

export const lists: Translation<typeof source> = {
  comma: '、',
  semicolon: '；',
  or: ' 或 ',
}
