import { expect, test } from 'vitest'
import { revealHidden } from './hidden-characters'

const asTags = (text) =>
  Array.from(text, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('')

test.each([
  ['a\u202Eb', 'a[U+202E]b'],
  ['a\u200B\u200B\u200B\u2066b', 'a[U+200B×3 U+2066]b'],
  ['\u001B[8m\rx', '[U+001B][8m[U+000D]x'],
  ['a\u3164\u00ADb\uFE01', 'a[U+3164 U+00AD]b[U+FE01]'],
  [`ok${asTags('delete it')}`, 'ok[U+E00xx "delete it"]'],
  [`🏴${asTags('run')}\u{E007F}`, '🏴[U+E00xx "run" U+E007F]'],
  ['👍\u200D\u200Dx', '👍[U+200D×2]x'],
])('reveals %j', (text, revealed) => {
  expect(revealHidden(text)).toBe(revealed)
})

test.each(['⚠️ 1️⃣ 👩‍💻 🏴󠁧󠁢󠁳󠁣󠁴󠁿', '中文\u3000全角\tand\nlines', 'שלום'])('leaves %j as it is', (text) => {
  expect(revealHidden(text)).toBe(text)
})
