import { expect, test } from 'vitest'
import { negotiateLanguage } from './negotiate'

test.each([
  [undefined, null, 'en'],
  [undefined, 'zh-CN,zh;q=0.9,en;q=0.8', 'zh'],
  [undefined, 'ZH-Hant-TW', 'zh'],
  [undefined, 'de, en;q=0.5, zh; q=0.7', 'zh'],
  [undefined, 'zh;q=0, fr', 'en'],
  ['en', 'zh-CN', 'en'],
  ['klingon', 'zh-CN', 'zh'],
])('choice %s with the browser asking for %s gives %s', (choice, header, language) => {
  expect(negotiateLanguage(choice, header)).toBe(language)
})
