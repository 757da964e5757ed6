// The driver takes `prefer`, `require` and `verify-ca` for `verify-full`. Here they mean what they mean to `psql`.
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { ConnectionOptions } from 'node:tls'
import { ActgateError } from '@/lib/domain/errors'

const PARAMETERS = ['sslmode', 'sslrootcert', 'sslcert', 'sslkey'] as const

export interface Tls {
  /** The address without its TLS parameters. */
  connectionString: string
  /** The ways to connect, in the order in which they are tried. */
  choices: (ConnectionOptions | false)[]
}

export function readTls(
  databaseUrl: string,
  environment: Record<string, string | undefined> = process.env,
): Tls {
  const url = new URL(databaseUrl)
  const [given, root, certificate, key] = PARAMETERS.map(
    (name) => url.searchParams.get(name) || environment[`PG${name.toUpperCase()}`],
  )
  const mode = given?.toLowerCase() ?? (root === 'system' ? 'verify-full' : 'prefer')
  for (const name of [...PARAMETERS, 'uselibpqcompat']) url.searchParams.delete(name)
  const connectionString = url.href
  const isSocket = /^(\/|%2f)/i.test(url.searchParams.get('host') ?? url.hostname)
  if (mode === 'disable' || isSocket) return { connectionString, choices: [false] }

  const usualRoot = join(homedir(), '.postgresql', 'root.crt')
  const ca =
    root === 'system'
      ? undefined
      : readPem('sslrootcert', root || (existsSync(usualRoot) ? usualRoot : undefined))
  const whole = { ca, cert: readPem('sslcert', certificate), key: readPem('sslkey', key) }
  const anyHost = { ...whole, checkServerIdentity: () => undefined }
  const encrypted = ca ? anyHost : { ...whole, rejectUnauthorized: false }
  if (root === 'system' && mode !== 'verify-full')
    throw invalid('sslrootcert=system needs sslmode=verify-full')
  if (mode === 'verify-ca' && !ca)
    throw invalid("sslmode=verify-ca needs sslrootcert, the file of the authority's certificate")
  const choices = new Map<string, Tls['choices']>([
    ['allow', [false, encrypted]],
    ['prefer', [encrypted, false]],
    ['require', [encrypted]],
    ['verify-ca', [anyHost]],
    ['verify-full', [whole]],
  ]).get(mode)
  if (!choices) throw invalid('sslmode must be disable, allow, prefer, require, verify-ca or verify-full')
  return { connectionString, choices }
}

function readPem(parameter: string, file: string | undefined): string | undefined {
  try {
    return file ? readFileSync(file, 'utf8') : undefined
  } catch (error) {
    throw invalid(
      `${parameter} names ${file}, which cannot be read (${(error as NodeJS.ErrnoException).code})`,
    )
  }
}

function invalid(problem: string): ActgateError {
  return new ActgateError('invalid_request', `In DATABASE_URL, ${problem}.`)
}
