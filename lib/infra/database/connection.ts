import { ActgateError, isActgateError } from '@/lib/domain/errors'
import { ensureDataFolder } from '../data-folder'
import { settings } from '../settings'
import type { Dialect } from './dialect'
import type { PrismaClient } from './generated/sqlite/client'

export interface Connection {
  dialect: Dialect
  client: PrismaClient
  close(): Promise<void>
}

/** Loads only the driver and the client of the database in use. */
export async function connect(): Promise<Connection> {
  const { databaseUrl } = settings()
  const dataFolder = ensureDataFolder()
  try {
    if (databaseUrl) {
      const { connectPostgresql } = await import('./postgresql/connect')
      return await connectPostgresql(databaseUrl)
    }
    const { connectSqlite } = await import('./sqlite/connect')
    return await connectSqlite(dataFolder)
  } catch (error) {
    if (isActgateError(error)) throw error
    const place = databaseUrl ? `at ${withoutCredentials(databaseUrl)}` : `in ${dataFolder}`
    const { message, code } = error as NodeJS.ErrnoException
    throw new ActgateError('unavailable', `Cannot open the database ${place}: ${message || code}.`)
  }
}

function withoutCredentials(databaseUrl: string): string {
  const { host, pathname } = new URL(databaseUrl)
  return `${host}${pathname}`
}
