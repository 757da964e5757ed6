import fc from 'fast-check'
import { expect, test } from 'vitest'
import { anchorAt, anchorFinder } from './anchor'

function anchorOn(text, quote, from = 0) {
  const start = text.indexOf(quote, from)
  return anchorAt(text, { start, end: start + quote.length })
}

test('a repeated quote is found where it was made, after text is added above it', () => {
  const text = 'First retry the call.\nThen retry the write.'
  const revised = `A new opening: retry later.\n${text}`
  expect(anchorFinder(revised)(anchorOn(text, 'retry', 10)).start).toBe(revised.lastIndexOf('retry'))
})

test('a short quote does not jump to the same word elsewhere once its sentence is gone', () => {
  const anchor = anchorOn('Keep one. Drop the cache at start. End.', 'cache')
  expect(anchorFinder('Keep one. A cache is warm. End.')(anchor)).toBeNull()
})

test('a quote survives rewrapping, and may be copied from the source', () => {
  const text = 'Allow five\nfailures in src/a.ts 😀 now'
  const { start, end } = anchorFinder(text)({ quote: '**five failures** in `src/a.ts` 😀' })
  expect(text.slice(start, end)).toBe('five\nfailures in src/a.ts 😀')
})

test('any selection is found again in the same text', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '字', '*'), maxLength: 200 })
  fc.assert(
    fc.property(texts, fc.nat(50), fc.nat(30), (text, start, length) => {
      const anchor = anchorAt(text, { start, end: start + length })
      fc.pre(anchor !== null)
      const span = anchorFinder(text)(anchor)
      expect(text.slice(span.start, span.end).replace(/[\s*]/g, '')).toBe(anchor.quote.replace(/[\s*]/g, ''))
    }),
    { seed: 3 },
  )
})
