import type { Translation } from '@/lib/i18n/translation'
import type { runs as source } from '../en/runs'

export const runs: Translation<typeof source> = {
  title: '运行',
}
