import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { settings } from '../settings'

const DISK_FULL = 'its disk is full'
const LOCKED = 'it is locked by another process or a long transaction'
const READ_ONLY = 'it is read-only'
const DISCONNECTED = 'the connection to it was lost'
const OVERLOADED = 'it is overloaded'

// Drivers and Prisma wrap a failure in several ways, but keep its code or its words.
const CAUSES: ReadonlyArray<{ cause: string; codes: RegExp; words?: RegExp }> = [
  { cause: DISK_FULL, codes: /^(SQLITE_FULL|53100)$/, words: /^database or disk is full/ },
  { cause: LOCKED, codes: /^(SQLITE_BUSY|SQLITE_LOCKED|55P03|40P01|P2034)/, words: /^database is locked/ },
  { cause: READ_ONLY, codes: /^(SQLITE_READONLY|25006)/, words: /^attempt to write a readonly database/ },
  {
    cause: 'its disk is full or failing',
    codes: /^(SQLITE_IOERR|SQLITE_CANTOPEN|58030)/,
    words: /^(disk I\/O error|unable to open database file)/,
  },
  {
    cause: DISCONNECTED,
    codes: /^(08...|57P0.|P1001|P1002|P1017|DatabaseNotReachable|ConnectionClosed)$/,
    words:
      /^(Connection terminated|Client has encountered a connection error|Client was closed|Query read timeout)/,
  },
  {
    cause: OVERLOADED,
    codes: /^(53200|53300|57014|P1008|P2024|P2028|P2037|SocketTimeout|TooManyConnections)$/,
    words: /^timeout exceeded when trying to connect/,
  },
]

/** `unavailable` with the cause when the database failed for a reason that can pass; else null. */
export function describeDatabaseFailure(error: unknown): ActgateError | null {
  const layers = unwrap(error)
  const codes = textOf(layers, ['code', 'originalCode', 'kind'])
  const messages = textOf(layers, ['message', 'originalMessage'])
  const match = CAUSES.find(
    (entry) =>
      codes.some((code) => entry.codes.test(code)) || messages.some((text) => entry.words?.test(text)),
  )
  if (!match) return null
  return new ActgateError(
    'unavailable',
    localize(ERROR_TEXT, 'server.databaseUnavailable', { cause: match.cause }),
  )
}

/** Marks a socket's error, such as ECONNREFUSED, as the database's. Its code alone could come from any connection. */
export function fromDatabaseSocket(error: Error): Error {
  return 'syscall' in error || error instanceof AggregateError
    ? new Error('Connection terminated', { cause: error })
    : error
}

export function isUniqueViolation(error: unknown): boolean {
  return textOf(unwrap(error), ['code']).includes('P2002')
}

/** Where the database is, without the credentials in its address. */
export function databaseLocation(): string {
  const { databaseUrl, dataFolder } = settings()
  if (!databaseUrl) return `in ${dataFolder}`
  const { host, pathname } = new URL(databaseUrl)
  return `at ${host}${pathname}`
}

export function cannotOpen(error: unknown): ActgateError {
  if (isActgateError(error)) return error
  const { message, code } = error as NodeJS.ErrnoException
  return (
    damagedDatabase(error) ??
    new ActgateError('unavailable', `Cannot open the database ${databaseLocation()}: ${message || code}.`)
  )
}

export function damagedDatabase(error: unknown): ActgateError | null {
  if (!textOf(unwrap(error), ['code']).some((code) => /^SQLITE_(CORRUPT|NOTADB)/.test(code))) return null
  const message = `The database ${databaseLocation()} is damaged. Move actgate.db and its -wal and -shm files away, and restore a backup.`
  return new ActgateError('unavailable', message)
}

export function noDatabase(): ActgateError {
  const message = `There is no Actgate database ${databaseLocation()}. Give this command the server's ACTGATE_DATA and DATABASE_URL.`
  return new ActgateError('not_found', message)
}

export function databaseInUse(): ActgateError {
  const message = `Another process has the database ${databaseLocation()} open. Stop every Actgate server on it first. Nothing was changed.`
  return new ActgateError('unavailable', message)
}

type Layer = Record<string, unknown>

function unwrap(error: unknown, depth = 0): Layer[] {
  if (typeof error !== 'object' || error === null || depth > 6) return []
  const layer = error as Layer
  const inner = [layer.cause, layer.meta, layer.driverAdapterError]
  return [layer, ...inner.flatMap((value) => unwrap(value, depth + 1))]
}

function textOf(layers: Layer[], fields: string[]): string[] {
  const values = layers.flatMap((layer) => fields.map((field) => layer[field]))
  return values.filter((value) => typeof value === 'string')
}
