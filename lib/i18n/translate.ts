// Formats the ICU messages of the server, the command line and the hook. Each area has a catalog in `./catalogs`, in a
// file of its own, so that a bundle carries only the areas that it imports.
import {
  type AbstractIntlMessages,
  createTranslator,
  type ICUArgs,
  type MessageKeys,
  type NestedKeyOf,
  type NestedValueOf,
} from 'use-intl/core'
import type { Language, Localized } from '@/lib/domain/language'
import { LIST_TEXT } from './catalogs/lists'

type Catalog = Localized<AbstractIntlMessages>

/** A number in a plain `{name}` is printed without grouping. A `Localized` is given in the message's own language. */
type Value = string | number | Localized

export type KeyOf<Of extends Catalog> = MessageKeys<Of['en'], NestedKeyOf<Of['en']>>

/** The arguments of a message. For a union of messages, they are the arguments of all of them. */
type ArgumentsOf<Message> = (
  Message extends string
    ? (
        values: ICUArgs<Message, { ICUArgument: Value; ICUNumberArgument: number; ICUDateArgument: never }>,
      ) => void
    : never
) extends (values: infer All) => void
  ? All
  : never

export type ValuesOf<Of extends Catalog, Key extends string> =
  ArgumentsOf<NestedValueOf<Of['en'], Key>> extends infer Values
    ? [keyof Values] extends [never]
      ? []
      : [values: Values]
    : never

export type Translate<Of extends Catalog> = <Key extends KeyOf<Of>>(
  key: Key,
  ...values: ValuesOf<Of, Key>
) => string

type Format = (key: string, values?: Record<string, string | number>) => string

const formats = new WeakMap<AbstractIntlMessages, Format>()

/** One message in one language. */
export function translate<Of extends Catalog, Key extends KeyOf<Of>>(
  catalog: Of,
  language: Language,
  key: Key,
  ...values: ValuesOf<Of, Key>
): string {
  const [given] = values as [Record<string, Value>?]
  const entries = given && Object.entries(given).map(([name, value]) => [name, inLanguage(value, language)])
  return formatOf(catalog[language], language)(key, entries && Object.fromEntries(entries))
}

/** `translate` for code that needs several messages in the same language. */
export function translator<Of extends Catalog>(catalog: Of, language: Language): Translate<Of> {
  return (key, ...values) => translate(catalog, language, key, ...values)
}

/** One message in every language, for code that does not know who will read it, as when it throws an `ActgateError`. */
export function localize<Of extends Catalog, Key extends KeyOf<Of>>(
  catalog: Of,
  key: Key,
  ...values: ValuesOf<Of, Key>
): Localized {
  return inEachLanguage((language) => translate(catalog, language, key, ...values))
}

/** A list as the value of an argument: "a, b" in English, and with each other language's own separator. */
export function joinList(items: readonly Value[], separator: KeyOf<typeof LIST_TEXT> = 'comma'): Localized {
  return inEachLanguage((language) =>
    items.map((item) => inLanguage(item, language)).join(translate(LIST_TEXT, language, separator)),
  )
}

function inEachLanguage(textIn: (language: Language) => string): Localized {
  return { en: textIn('en'), zh: textIn('zh') }
}

function inLanguage(value: Value, language: Language): string | number {
  return typeof value === 'object' ? value[language] : value
}

/** Made at the first message, so that importing a catalog costs the hook nothing. */
function formatOf(messages: AbstractIntlMessages, locale: Language): Format {
  const known = formats.get(messages)
  if (known) return known
  const onError = (error: Error): never => {
    throw error
  }
  const format = createTranslator({ locale, messages, onError }) as Format
  formats.set(messages, format)
  return format
}
