import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { shared } from './shared'

export const DEFAULT_HOST = '127.0.0.1'
export const DEFAULT_PORT = 4870

export interface Settings {
  /** The absolute path of the folder for the embedded database and the keys. */
  dataFolder: string
  /** A PostgreSQL address, or null for the embedded SQLite. */
  databaseUrl: string | null
  /** An origin with no trailing slash, or null when none is set. Links use `publicUrl()`. */
  publicUrl: string | null
  /** Requests a second for one token; 0 turns the limit off. */
  rateLimit: number
  /** The origins of push services other than the browsers' own. */
  pushServices: string[]
}

type Environment = Record<string, string | undefined>

const served = shared('served', (): { url: string } => ({ url: `http://${DEFAULT_HOST}:${DEFAULT_PORT}` }))

export function settings(environment: Environment = process.env): Settings {
  return {
    dataFolder: readDataFolder(environment),
    databaseUrl: readDatabaseUrl(environment.DATABASE_URL?.trim()),
    publicUrl: readPublicUrl(environment.ACTGATE_PUBLIC_URL?.trim()),
    rateLimit: readRateLimit(environment.ACTGATE_RATE_LIMIT?.trim()),
    pushServices: (environment.ACTGATE_PUSH_SERVICES ?? '')
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(readPushService),
  }
}

/** The origin that links start with. */
export function publicUrl(): string {
  return settings().publicUrl ?? served.url
}

export function setServedUrl(url: string): void {
  served.url = url
}

function readDataFolder(environment: Environment): string {
  const given = environment.ACTGATE_DATA?.trim()
  // Service managers and .env files pass a tilde on unexpanded.
  const folder = given?.replace(/^~(?=$|[\\/])/, () => homedir()) || defaultDataFolder(environment)
  return resolve(/* turbopackIgnore: true */ folder)
}

function defaultDataFolder(environment: Environment): string {
  return join(/* turbopackIgnore: true */ userDataFolder(environment), 'actgate')
}

function userDataFolder(environment: Environment): string {
  if (environment.XDG_DATA_HOME) return environment.XDG_DATA_HOME
  if (process.platform === 'win32') return environment.LOCALAPPDATA || `${homedir()}/AppData/Local`
  if (process.platform === 'darwin') return `${homedir()}/Library/Application Support`
  return `${homedir()}/.local/share`
}

function readDatabaseUrl(value: string | undefined): string | null {
  if (!value) return null
  // The messages never repeat the value, because it holds a password.
  if (!/^postgres(ql)?:\/\//i.test(value) || !URL.canParse(value)) {
    throw invalid(
      'DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE. Unset it to use the embedded database.',
    )
  }
  const schema = new URL(value).searchParams.get('schema')
  if (schema !== null && schema !== 'public') {
    throw invalid(
      'DATABASE_URL names a schema, but Actgate uses only "public". Give it a database of its own.',
    )
  }
  return value
}

function readPublicUrl(value: string | undefined): string | null {
  if (!value) return null
  if (!/^https?:\/\//i.test(value) || !URL.canParse(value)) {
    throw invalid(
      `ACTGATE_PUBLIC_URL must look like https://actgate.example.com, not ${JSON.stringify(value)}.`,
    )
  }
  const url = new URL(value)
  if (url.href.replace(/\/+$/, '') !== url.origin) {
    throw invalid(`ACTGATE_PUBLIC_URL must be only a scheme, host and port, such as ${url.origin}.`)
  }
  return url.origin
}

function readRateLimit(value: string | undefined): number {
  if (!value) return LIMITS.requestsPerSecond
  if (!/^\d{1,9}$/.test(value)) {
    throw invalid(
      `ACTGATE_RATE_LIMIT must be a whole number of requests a second, or 0 for no limit, not ${JSON.stringify(value)}.`,
    )
  }
  return Number(value)
}

function readPushService(value: string): string {
  if (/^https?:\/\//i.test(value) && URL.canParse(value)) return new URL(value).origin
  throw invalid(
    `ACTGATE_PUSH_SERVICES must list addresses such as https://push.example.com, not ${JSON.stringify(value)}.`,
  )
}

function invalid(message: string): ActgateError {
  return new ActgateError('invalid_request', message)
}
