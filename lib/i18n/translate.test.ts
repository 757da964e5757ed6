import { describe, expect, test } from 'vitest'
import { LANGUAGES } from '@/lib/domain/language'
import { MESSAGES } from './messages'
import { joinList, localize, translate } from './translate'

const CATALOGS = Object.values(import.meta.glob('./catalogs/*.ts', { eager: true })).flatMap(Object.entries)

function flatten(messages, prefix = '') {
  return Object.entries(messages).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  )
}

/** The braces that follow a selector, as in `other {Plan}`, hold a branch and not an argument. */
function argumentsOf(message) {
  const withoutBranches = message.replace(/((?:select|plural),|\}) (?:=\d+|\w+) \{/g, (whole, lead) =>
    /, (?:select|plural),/.test(message) ? `${lead} ` : whole,
  )
  return [...new Set([...withoutBranches.matchAll(/\{(\w+)[,}]/g)].map(([, name]) => name))].sort()
}

test('every file of server messages is in a catalog, and none is sent to the browser', () => {
  for (const language of LANGUAGES) {
    const files = Object.entries(import.meta.glob('./messages/*/server/*.ts', { eager: true }))
    const areas = files
      .filter(([path]) => path.includes(`/${language}/`))
      .flatMap(([, file]) => Object.values(file))
    expect(areas.length).toBeGreaterThan(0)
    expect(new Set(CATALOGS.map(([, catalog]) => catalog[language]))).toEqual(new Set(areas))
    expect(Object.values(MESSAGES[language]).filter((area) => areas.includes(area))).toEqual([])
  }
})

describe.each(CATALOGS)('%s', (_name, catalog) => {
  test('both languages have the same keys and the same arguments', () => {
    const [english, chinese] = LANGUAGES.map((language) =>
      Object.fromEntries(flatten(catalog[language]).map(([key, message]) => [key, argumentsOf(message)])),
    )
    expect(chinese).toEqual(english)
  })

  test.each(LANGUAGES)('every %s message parses, and no apostrophe hides an argument', (language) => {
    for (const [key, message] of flatten(catalog[language])) {
      // With values, even none, use-intl parses a message that it would otherwise return as it is.
      const values = Object.fromEntries(argumentsOf(message).map((name) => [name, 2]))
      const text = translate(catalog, language, key, values)
      expect(text, key).not.toMatch(/\{\w+[,}]/)
      if (Object.keys(values).length === 0) expect(translate(catalog, language, key), key).toBe(text)
    }
  })
})

describe('values', () => {
  const catalog = { en: { found: 'Found {what}.' }, zh: { found: '找到 {what}。' } }

  test.each([
    [12345, '12345'],
    [0, '0'],
    ['', ''],
    ["it's '{a}' <b>#</b>", "it's '{a}' <b>#</b>"],
  ])('%j is printed as it is', (what, printed) => {
    expect(translate(catalog, 'en', 'found', { what })).toBe(`Found ${printed}.`)
  })

  test('a list and its items follow the language of the message', () => {
    const what = joinList(['a', { en: 'text', zh: '文本' }])
    expect(localize(catalog, 'found', { what })).toEqual({ en: 'Found a, text.', zh: '找到 a、文本。' })
  })

  test('a missing value throws, so that no key is shown in place of a sentence', () => {
    expect(() => translate(catalog, 'en', 'found', {})).toThrow()
  })
})
