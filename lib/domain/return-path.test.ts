import { expect, test } from 'vitest'
import { returnPath } from './return-path'

test.each(['/', '/runs/run_1?tab=tape#seq-4', '/runs?q=%E4%BD%A0'])('%s is kept', (path) => {
  expect(returnPath(path)).toBe(path)
})

test.each([
  undefined,
  [['/a', '/b']],
  '',
  'https://example.com',
  '//example.com',
  '/\\example.com',
  '/\t/example.com',
  '/.//example.com',
  '/a/..//example.com',
  'javascript:void(0)',
  '//[',
  '/sign-in?next=/sign-in',
])('%j leads to the inbox', (asked) => {
  expect(returnPath(asked)).toBe('/')
})
