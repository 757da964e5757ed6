import type { Language, Localized } from '@/lib/domain/language'
import { en } from './en'
import { zh } from './zh'

declare module 'next-intl' {
  interface AppConfig {
    Locale: Language
    Messages: typeof en
  }
}

// Each Chinese file is checked against its English one; only the wording differs.
export const MESSAGES: Localized<typeof en> = { en, zh: zh as typeof en }
