export const LANGUAGES = ['en', 'zh'] as const
export type Language = (typeof LANGUAGES)[number]

/** One value for each language, so that a missing translation does not compile. */
export type Localized<Value = string> = Readonly<Record<Language, Value>>
