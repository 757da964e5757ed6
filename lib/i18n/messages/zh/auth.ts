import type { Translation } from '@/lib/i18n/translation'
import type { auth as source } from '../en/auth'

export const auth: Translation<typeof source> = {
  title: '登录',
}
