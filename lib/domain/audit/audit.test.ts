import { expect, test } from 'vitest'
import { csvRecord } from './csv'
import { readBound } from './period'
import { barsOver } from './series'

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-rf', "'-rf"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['  =1', "'  =1"],
  ['\u200b=1', "'\u200b=1"],
  ['＝1＋1', "'＝1＋1"],
  ['\tx', `"'\tx"`],
  ['a;=1', `"a;'=1"`],
  ['a\n=1', `"a\n'=1"`],
  ['cd a; rm -r b\n- item', '"cd a; rm -r b\n- item"'],
  ['说"好",行', '"说""好"",行"'],
])('the cell %j is written as %j', (cell, written) => {
  expect(csvRecord([cell, -1, null, true])).toBe(`${written},-1,,true\r\n`)
})

test('a cell stays within what Excel can hold', () => {
  expect(csvRecord(['x'.repeat(40_000)])).toMatch(/^x{32000} \[…\]\r\n$/)
})

test.each([
  ['2026-01-31', 'from', '2026-01-31T00:00:00.000Z'],
  ['2026/1/31', 'to', '2026-02-01T00:00:00.000Z'],
  ['2026-01-31T09:00:00+08:00', 'to', '2026-01-31T01:00:00.000Z'],
  ['2026-01-31T09:00:00 08:00', 'from', '2026-01-31T01:00:00.000Z'],
  ['2026-01-31 09:00:00.123456-0530', 'from', '2026-01-31T14:30:00.123Z'],
  ['2026-01-31 09:00', 'from', '2026-01-31T09:00:00.000Z'],
  ['2026-02-30', 'from', null],
  ['2026-01-31T25:00', 'from', null],
  ['01/02/2026', 'from', null],
  ['yesterday', 'to', null],
] as const)('%s as `%s` is %s', (text, end, time) => {
  expect(readBound(text, end)).toBe(time)
})

test('a chart has a bar for each day, quiet ones too, or for each week of a long period', () => {
  const days = [
    { day: '2026-01-01', blocked: 2, drift: 0 },
    { day: '2026-01-03', blocked: 1, drift: 4 },
  ]
  expect(barsOver(days, '2026-01-01', '2026-01-04').map((bar) => bar.blocked)).toEqual([2, 0, 1, 0])
  const weeks = barsOver(days, '2026-01-01', '2026-12-31')
  expect(weeks[0]).toEqual({ day: '2026-01-01', lastDay: '2026-01-07', blocked: 3, drift: 4 })
  expect(weeks.at(-1)).toMatchObject({ day: '2026-12-31', lastDay: '2026-12-31' })
})
