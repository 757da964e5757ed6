import { expect, test } from 'vitest'
import { decideAdmission, verifiedEmail } from './admission'

const policy = { domains: ['example.com'], role: 'viewer', trustsEmail: false } as const
const stranger = { known: null, namesake: null, invitation: null, hasMembers: true }

test.each([
  [{ email: ' Key@Example.com', email_verified: true }, false, 'key@example.com'],
  [{ email: 'key@example.com', email_verified: 'true' }, false, 'key@example.com'],
  [{ email: 'key@example.com', email_verified: 'false' }, true, null],
  [{ email: 'key@example.com', email_verified: false }, true, null],
  [{ email: 'key@example.com' }, false, null],
  [{ email: 'key@example.com' }, true, 'key@example.com'],
  [{ email: '\u212Aey@example.com', email_verified: true }, false, null],
  [{ email: 'key@example.org@example.com', email_verified: true }, false, null],
  [{ email_verified: true }, true, null],
])('%j, trusted %s, vouches for %s', (claims, trustsEmail, email) => {
  expect(verifiedEmail(claims, { ...policy, trustsEmail })).toBe(email)
})

test.each([
  ['a@example.com', 'join'],
  ['a@notexample.com', 'refuse'],
  ['a@sub.example.com', 'refuse'],
  ['a@example.com.example.org', 'refuse'],
])('a domain matches whole: %s', (email, outcome) => {
  expect(decideAdmission(email, stranger, policy).outcome).toBe(outcome)
})

test('nobody joins before the first admin', () => {
  expect(decideAdmission('a@example.com', { ...stranger, hasMembers: false }, policy).outcome).toBe('refuse')
})
