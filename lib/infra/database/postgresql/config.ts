import pg from 'pg'
import { readTls } from './tls'

/** The advisory lock that Prisma's own migrations take. */
export const MIGRATION_LOCK = 72707369
/** Every process that has the database open shares this advisory lock, which tells the others that it is there. */
export const PRESENCE_LOCK = 48704870

const NO_ENTRY = '28000'

/** The settings for every connection. Where `sslmode` leaves a choice, one trial connection makes it. */
export async function clientConfig(databaseUrl: string): Promise<pg.ClientConfig> {
  const { connectionString, choices } = readTls(databaseUrl)
  const [first, second] = choices.map((ssl) => ({
    connectionString,
    ssl,
    application_name: 'actgate',
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
  })) as [pg.ClientConfig, pg.ClientConfig?]
  return second && (await isTurnedAway(first)) ? second : first
}

/** Whether the server does not speak TLS, or has no entry in `pg_hba.conf` for this way of connecting. */
async function isTurnedAway(config: pg.ClientConfig): Promise<boolean> {
  const client = new pg.Client(config).on('error', () => {})
  try {
    await client.connect()
    return false
  } catch (error) {
    const { code, message } = error as { code?: string; message: string }
    if (code === NO_ENTRY || /does not support SSL/.test(message)) return true
    throw error
  } finally {
    await client.end()
  }
}
