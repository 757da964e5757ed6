import pg from 'pg'
import { databaseInUse } from '../failures'
import { type Access, quoted, type Row, type TableRow, type Tables } from '../tables'
import { clientConfig, MIGRATION_LOCK, PRESENCE_LOCK } from './config'
import { appliedMigrations } from './migrate'

const ROWS_A_QUERY = 100
const CHARACTERS_AN_INSERT = 1024 * 1024

export async function openPostgresqlTables(databaseUrl: string, access: Access): Promise<Tables> {
  const client = new pg.Client(await clientConfig(databaseUrl))
  // A lost connection also rejects the next query, which reports it.
  client.on('error', () => {})
  await client.connect()
  try {
    await begin(client, access)
  } catch (error) {
    await client.end()
    throw error
  }

  return {
    dialect: 'postgresql',
    applied: () => appliedMigrations(client),
    async names() {
      const { rows } = await client.query(
        'SELECT tablename FROM pg_tables WHERE schemaname = current_schema()',
      )
      return rows.map((row) => row.tablename)
    },
    isEmpty: async (table) => (await client.query(`SELECT 1 FROM ${quoted(table)} LIMIT 1`)).rowCount === 0,
    read: (table) => read(client, table),
    execute: async (script) => void (await client.query(script)),
    async drop(tables) {
      if (tables.length > 0) await client.query(`DROP TABLE ${tables.map(quoted).join(', ')}`)
    },
    load: (rows) => withoutReferences(client, () => load(client, rows)),
    commit: async () => void (await client.query('ANALYZE; COMMIT')),
    close: () => client.end(),
  }
}

async function begin(client: pg.Client, access: Access): Promise<void> {
  if (access === 'read') {
    await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY')
    return
  }
  // Both locks last until the connection ends, so a server that starts meanwhile also finds the restored keys.
  await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK])
  const { rows } = await client.query('SELECT pg_try_advisory_lock($1) AS alone', [PRESENCE_LOCK])
  if (!rows[0].alone) throw databaseInUse()
  await client.query('BEGIN')
}

async function* read(client: pg.Client, table: string): AsyncGenerator<Row> {
  const { fields } = await client.query(`SELECT * FROM ${quoted(table)} LIMIT 0`)
  const times = fields.filter((field) => field.dataTypeID === pg.types.builtins.TIMESTAMP)
  // As JSON, because the driver would read a time without a zone in this machine's zone.
  await client.query(
    `DECLARE backup CURSOR FOR SELECT row_to_json(whole) AS row FROM ${quoted(table)} AS whole`,
  )
  for (;;) {
    const { rows } = await client.query<{ row: Row }>(`FETCH ${ROWS_A_QUERY} FROM backup`)
    if (rows.length === 0) break
    for (const { row } of rows) {
      for (const { name } of times) row[name] &&= new Date(`${row[name]}Z`).toISOString()
      yield row
    }
  }
  await client.query('CLOSE backup')
}

async function load(client: pg.Client, rows: AsyncIterable<TableRow>): Promise<void> {
  let batch = { table: '', rows: [] as string[], size: 0 }
  async function flush(): Promise<void> {
    if (batch.rows.length === 0) return
    const table = quoted(batch.table)
    await client.query(`INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1)`, [
      `[${batch.rows.join(',')}]`,
    ])
  }

  for await (const { table, row } of rows) {
    if (table !== batch.table || batch.size > CHARACTERS_AN_INSERT) {
      await flush()
      batch = { table, rows: [], size: 0 }
    }
    const json = JSON.stringify(row)
    batch.rows.push(json)
    batch.size += json.length
  }
  await flush()
}

/**
 * Takes the foreign keys off the tables that this transaction made, and puts them back.
 * Prisma's cannot be deferred, and only a superuser may switch them off.
 */
async function withoutReferences(client: pg.Client, work: () => Promise<void>): Promise<void> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(`
    SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
      format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(key.oid)) AS add
    FROM pg_constraint AS key JOIN pg_class AS owner ON owner.oid = conrelid
    WHERE contype = 'f' AND owner.xmin = pg_current_xact_id()::xid`)
  for (const key of keys) await client.query(key.drop)
  await work()
  for (const key of keys) await client.query(key.add)
}
