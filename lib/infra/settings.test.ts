import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { expect, test } from 'vitest'
import { settings } from './settings'

test('empty settings mean the defaults', () => {
  const empty = { ACTGATE_DATA: '', DATABASE_URL: ' ', ACTGATE_PUBLIC_URL: '', ACTGATE_RATE_LIMIT: '' }
  expect(settings({ ...empty, XDG_DATA_HOME: '/srv' })).toEqual({
    dataFolder: resolve('/srv/actgate'),
    databaseUrl: null,
    publicUrl: null,
    pushServices: [],
    rateLimit: 200,
  })
})

test.each([
  [{ ACTGATE_DATA: 'data' }, { dataFolder: resolve('data') }],
  [{ ACTGATE_DATA: '~/data\r' }, { dataFolder: join(homedir(), 'data') }],
  [{ ACTGATE_PUBLIC_URL: 'HTTPS://Gate.Example.com:443/' }, { publicUrl: 'https://gate.example.com' }],
  [{ ACTGATE_RATE_LIMIT: '0' }, { rateLimit: 0 }],
  [{ DATABASE_URL: 'postgres://db/a?schema=public' }, { databaseUrl: 'postgres://db/a?schema=public' }],
])('%j is read', (environment, expected) => {
  expect(settings(environment)).toMatchObject(expected)
})

test.each([
  ['DATABASE_URL', 'mysql://db/a'],
  ['DATABASE_URL', 'postgresql://db/a?schema=other'],
  ['ACTGATE_PUBLIC_URL', 'gate.example.com'],
  ['ACTGATE_PUBLIC_URL', 'https://example.com/gate'],
  ['ACTGATE_RATE_LIMIT', '-1'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => settings({ [name]: value })).toThrow(name)
})
