import fc from 'fast-check'
import { expect, test } from 'vitest'
import { diffTexts, stretchesOf } from './differences'

const side = (lines, without) =>
  lines
    .filter(({ kind }) => kind !== without)
    .map(({ segments }) => segments.map(({ text }) => text).join(''))

test('a comparison holds both texts whole, and folds no change away', () => {
  const texts = fc.array(fc.constantFrom('a b', 'a c', 'a b ', '中文', '中字', 'x\u200B'), {
    minLength: 1,
    maxLength: 30,
  })
  fc.assert(
    fc.property(texts, texts, (before, after) => {
      const lines = diffTexts(before.join('\n'), after.join('\r\n'))
      expect([side(lines, 'added'), side(lines, 'removed')]).toEqual([before, after])
      const stretches = stretchesOf(lines)
      expect(stretches.flatMap((stretch) => stretch.lines)).toEqual(lines)
      const folded = stretches.filter((stretch) => stretch.folded).flatMap((stretch) => stretch.lines)
      expect(folded.filter(({ kind }) => kind !== 'same')).toEqual([])
    }),
    { seed: 7 },
  )
})

test('the words that differ are marked, in English and in Chinese', () => {
  const lines = diffTexts('Allow five failures\n每批一千条', 'Allow ten failures\n每批两千条')
  const marked = lines.flatMap(({ segments }) =>
    segments.filter(({ changed }) => changed).map(({ text }) => text),
  )
  expect(marked).toEqual([' five', '一', ' ten', '两'])
})

test('texts too different to align are shown as replaced', () => {
  const [before, after] = ['a', 'b'].map((word) => Array.from({ length: 1100 }, (_, index) => word + index))
  const lines = diffTexts(before.join('\n'), after.join('\n'))
  expect([side(lines, 'added'), side(lines, 'removed')]).toEqual([before, after])
})
