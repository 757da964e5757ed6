import { NextIntlClientProvider } from 'next-intl'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { MESSAGES } from '@/lib/i18n/messages'
import { EventSentence } from './event-sentence'

function markup(event_type, details, locale = 'en') {
  const event = { event_type, details, actor: { type: 'agent', id: 'a', name: 'codex' } }
  return renderToStaticMarkup(
    <NextIntlClientProvider locale={locale} messages={MESSAGES[locale]} timeZone="UTC">
      <EventSentence event={event} />
    </NextIntlClientProvider>,
  )
}
const sentence = (...args) =>
  markup(...args)
    .replace(/<[^>]+>/g, '')
    .trim()

test('a refusal names its first paths and the rule, in both languages', () => {
  const details = { operation: 'Edit', refused_paths: ['a', 'b', 'c', 'd'], code: 'protected_path' }
  expect(sentence('scope_diff_denied', details)).toBe(
    'codex was refused Edit a b and 2 more: the path is protected',
  )
  expect(sentence('scope_diff_denied', details, 'zh')).toBe(
    'codex 被拒绝（路径受保护）：Edit a b 及另外 2 个',
  )
})

test('an empty note leaves no quotation marks', () => {
  const details = { revision: 2, via: 'terminal', files: ['a'], note: null }
  expect(sentence('act_approved', details)).toBe(
    'codex approved revision 2 from the terminal, granting 1 path',
  )
})

test.each(['from_the_future', 'constructor', 'diff_applied'])(
  '%s with unknown details still reads',
  (type) => {
    expect(sentence(type, {})).toBe(`codex recorded ${type}`)
  },
)

test("an agent's words stay text, cut short, with nothing hidden", () => {
  const html = markup('reply_recorded', { excerpt: `<b>{x}</b>\u202E${'long '.repeat(500)}` })
  expect(html).toContain('&lt;b&gt;{x}&lt;/b&gt;')
  expect(html).toContain('U+202E')
  expect(html.length).toBeLessThan(1000)
})
