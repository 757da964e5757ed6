import { expect, test } from 'vitest'
import { oidcSettings } from './oidc-settings'

const least = { ACTGATE_OIDC_ISSUER: 'https://id.example.com/realm', ACTGATE_OIDC_CLIENT_ID: 'actgate' }

test('by default there is no provider, and a provider admits nobody uninvited', () => {
  expect(oidcSettings({ ACTGATE_OIDC_ISSUER: ' ' })).toBeNull()
  expect(oidcSettings(least).admission).toEqual({ domains: [], role: 'viewer', trustsEmail: false })
})

test('settings are read as people write them', () => {
  const settings = oidcSettings({
    ...least,
    ACTGATE_OIDC_ISSUER: 'HTTPS://id.example.com/realm/.well-known/openid-configuration\r',
    ACTGATE_OIDC_DOMAINS: '@Example.com, example.org',
    ACTGATE_OIDC_ROLE: 'Reviewer',
    ACTGATE_OIDC_TRUST_EMAIL: 'True',
  })
  expect(settings).toMatchObject({
    issuer: 'https://id.example.com/realm',
    admission: { domains: ['example.com', 'example.org'], role: 'reviewer', trustsEmail: true },
  })
})

test.each([
  ['ISSUER', ''],
  ['ISSUER', 'id.example.com'],
  ['ISSUER', 'http://id.example.com'],
  ['ISSUER', 'https://user:secret@id.example.com'],
  ['CLIENT_ID', ''],
  ['DOMAINS', '*'],
  ['DOMAINS', 'one.person@example.com'],
  ['ROLE', 'admin'],
  ['TRUST_EMAIL', 'maybe'],
])('%s=%j is refused by name', (name, value) => {
  expect(() => oidcSettings({ ...least, [`ACTGATE_OIDC_${name}`]: value })).toThrow(
    `ACTGATE_OIDC_${name} must`,
  )
})
