import { LANGUAGES, type Language, type Localized } from '@/lib/domain/language'

export const LANGUAGE_COOKIE = 'actgate-language'
export const LANGUAGE_TAGS: Localized = { en: 'en', zh: 'zh-CN' }
export const LANGUAGE_NAMES: Localized = { en: 'English', zh: '中文' }

function toLanguage(tag: string | undefined): Language | undefined {
  const primary = tag?.trim().toLowerCase().split('-')[0]
  return LANGUAGES.find((language) => language === primary)
}

/** The person's own choice wins; otherwise the browser's most wanted language that we speak. */
export function negotiateLanguage(choice: string | undefined, acceptLanguage: string | null): Language {
  const wanted = (acceptLanguage ?? '')
    .split(',')
    .map((entry) => {
      const [tag, weight] = entry.split(/;\s*q=/i)
      return { language: toLanguage(tag), weight: Number(weight ?? 1) }
    })
    .filter(({ language, weight }) => language && weight > 0)
    .sort((first, second) => second.weight - first.weight)
  return toLanguage(choice) ?? wanted[0]?.language ?? 'en'
}
