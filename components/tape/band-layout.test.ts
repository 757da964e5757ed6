import { expect, test } from 'vitest'
import { placeMarks, placeStretches } from './band-layout'

const at = (minutes) => new Date(minutes * 60_000).toISOString()
const stretch = (phase, seq, from, to) => ({ phase, seq, started_at: at(from), ended_at: at(to) })
const mark = (seq, minutes, count = 1) => ({ kind: 'violation', seq, timestamp: at(minutes), count })

test('a short Act stays visible after a long wait, and the stretches fill the band', () => {
  const [wait, act, after] = placeStretches([
    stretch('plan', 1, 0, 900),
    stretch('act', 5, 900, 901),
    stretch('plan', 9, 901, 901),
  ])
  expect(act.width).toBeGreaterThan(0.1)
  expect(wait.width).toBeGreaterThan(act.width)
  expect(after.left + after.width).toBeCloseTo(1)
})

test('a mark stands at its time, and joins one that it would cover', () => {
  const stretches = placeStretches([stretch('plan', 1, 0, 100), stretch('act', 10, 100, 200)])
  const placed = placeMarks([mark(3, 50), mark(4, 51, 2), mark(12, 150)], stretches, 0.02)
  expect(placed.map(({ seq, count, left }) => [seq, count, left])).toEqual([
    [3, 3, 0.25],
    [12, 1, 0.75],
  ])
})
