import { createTranslator } from 'next-intl'
import { expect, test } from 'vitest'
import { MESSAGES } from './messages'

function flatten(messages, prefix = '') {
  return Object.entries(messages).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  )
}

const english = new Map(flatten(MESSAGES.en))

test('both languages have the same keys', () => {
  const chinese = flatten(MESSAGES.zh).map(([key]) => key)
  expect(chinese.sort()).toEqual([...english.keys()].sort())
})

test.each(['en', 'zh'])('every %s message formats with the values that the English one takes', (locale) => {
  const failures = []
  const translate = createTranslator({
    locale,
    timeZone: 'UTC',
    messages: MESSAGES[locale],
    onError: (error) => failures.push(error.message),
  })
  for (const [key, source] of english) {
    const values = [...source.matchAll(/\{\s*(\w+)\s*[,}]/g)].map(([, name]) => [name, 2])
    const tags = [...source.matchAll(/<(\w+)>/g)].map(([, name]) => [name, (text) => text])
    translate.markup(key, Object.fromEntries([...values, ...tags]))
  }
  expect(failures).toEqual([])
})
