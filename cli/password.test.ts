import { expect, test } from 'vitest'
import { decodePassword } from './password'

const PASSWORD = ' sample 密码 '

test.each([
  ['bare', Buffer.from(PASSWORD)],
  ['with a newline', Buffer.from(`${PASSWORD}\n`)],
  ['with a BOM and CRLF', Buffer.from(`\uFEFF${PASSWORD}\r\n`)],
  ['in UTF-16', Buffer.from(`\uFEFF${PASSWORD}\r\n`, 'utf16le')],
])('a password %s reads the same', (_form, bytes) => {
  expect(decodePassword(bytes)).toBe(PASSWORD)
})

test.each([
  ['empty', Buffer.from('\r\n')],
  ['more than one line', Buffer.from('first line\nsecond line')],
  ['not UTF-8', Buffer.from('passé-partout', 'latin1')],
])('input that is %s is refused', (reason, bytes) => {
  expect(() => decodePassword(bytes)).toThrow(reason)
})
