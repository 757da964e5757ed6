import { ActgateError } from '@/lib/domain/errors'
import type { AdmissionPolicy } from '@/lib/domain/members/admission'
import type { Role } from '@/lib/domain/roles'

const PREFIX = 'ACTGATE_OIDC_'
const NAMES = ['ISSUER', 'CLIENT_ID', 'CLIENT_SECRET', 'NAME', 'DOMAINS', 'ROLE', 'TRUST_EMAIL'] as const
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/
const DOMAIN = /^[a-z\d-]+(\.[a-z\d-]+)+$/
export const DISCOVERY_PATH = '/.well-known/openid-configuration'

type Name = (typeof NAMES)[number]

export interface OidcSettings {
  /** With no trailing slash. */
  issuer: string
  clientId: string
  clientSecret: string | undefined
  /** For the button. */
  name: string | null
  admission: AdmissionPolicy
}

/** Null when single sign-on is not set up. */
export function oidcSettings(
  environment: Record<string, string | undefined> = process.env,
): OidcSettings | null {
  const read = (name: Name): string | undefined => environment[PREFIX + name]?.trim() || undefined
  const given = NAMES.find(read)
  if (!given) return null
  const required = (name: Name): string => read(name) ?? fail(name, `be set, since ${PREFIX}${given} is`)
  return {
    issuer: readIssuer(required('ISSUER')),
    clientId: required('CLIENT_ID'),
    clientSecret: read('CLIENT_SECRET'),
    name: read('NAME') ?? null,
    admission: {
      domains: readDomains(read('DOMAINS') ?? ''),
      role: readRole(read('ROLE') ?? 'viewer'),
      trustsEmail: readFlag('TRUST_EMAIL', read('TRUST_EMAIL') ?? '0'),
    },
  }
}

function readIssuer(value: string): string {
  const url = URL.canParse(value) ? new URL(value) : null
  const isSafe = url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname))
  if (!url || !isSafe || url.href !== url.origin + url.pathname) {
    fail('ISSUER', 'look like https://id.example.com/realm. Plain http works only on this machine')
  }
  return url.href.replace(DISCOVERY_PATH, '').replace(/\/+$/, '')
}

function readDomains(value: string): string[] {
  const domains = value
    .toLowerCase()
    .split(/[\s,，@]+/)
    .filter(Boolean)
  // A whole address would otherwise be read as its domain, and admit everyone there.
  if (/[^\s,，]@/.test(value) || !domains.every((domain) => DOMAIN.test(domain))) {
    fail('DOMAINS', `list domains such as example.com, not ${JSON.stringify(value)}`)
  }
  return domains
}

function readRole(value: string): Role {
  const role = value.toLowerCase()
  if (role === 'viewer' || role === 'reviewer') return role
  fail('ROLE', `be viewer or reviewer, not ${JSON.stringify(value)}. Only an admin makes an admin`)
}

function readFlag(name: Name, value: string): boolean {
  if (/^(1|true|yes|on)$/i.test(value)) return true
  if (/^(0|false|no|off)$/i.test(value)) return false
  fail(name, `be 1 or 0, not ${JSON.stringify(value)}`)
}

function fail(name: Name, rule: string): never {
  throw new ActgateError('invalid_request', `${PREFIX}${name} must ${rule}.`)
}
