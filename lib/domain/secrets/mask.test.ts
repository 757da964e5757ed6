import { expect, it } from 'vitest'
import { MASK, maskDeep, maskSecrets } from './mask'

const SECRET = 'Zx9'.repeat(12)

it.each([
  ...['agt_', 'ghp_', 'sk-ant-', 'eyJabcdefgh.abc.'].map((prefix) => [`use ${prefix}§ now`, 'use § now']),
  ['-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----\nok', '§\nok'],
  ['curl -H "Authorization: Basic §" x'],
  ['psql postgres://app:§@db/x'],
  ['tool --password § --verbose'],
  ['curl -u "me:§" x'],
  ['mysql -uroot -p§ db && mkdir -p a'],
  ['DB_PASSWORD=§ npm start'],
  ['{"apiKey": "§"}'],
  ['db:\n  password: §\n'],
  ['x?access_token=§&page=2'],
  ['Send `Cookie: id=§` from `src/a.ts`', 'Send `Cookie: §` from `src/a.ts`'],
  ['数据库密码：§，请保密'],
])('masks %s once', (text, masked = text) => {
  const expected = masked.replace('§', MASK)
  expect(maskSecrets(text.replace('§', SECRET))).toBe(expected)
  expect(maskSecrets(expected)).toBe(expected)
})

it.each([
  'token = getToken()',
  'password: string',
  'Refresh the token: it expires',
  'API_KEY=$API_KEY make',
  'cat src/auth/token.ts:12',
  `git show ${'ab12'.repeat(10)} ${'ab12'.repeat(16)}`,
  'docker run -p 80:80 -u 1:1 x',
  'Add a --token flag, and document --password and --api-key options.',
  '- password: src/auth/password.ts',
])('leaves %s alone', (text) => {
  expect(maskSecrets(text)).toBe(text)
})

it('masks JSON values by their content, key or flag', () => {
  expect(maskDeep({ password: 'a b', count: 1, list: ['--token', 'abc', `agt_${SECRET}`, 'ok'] })).toEqual({
    password: MASK,
    count: 1,
    list: ['--token', MASK, MASK, 'ok'],
  })
})
