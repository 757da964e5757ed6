import type { Transaction } from '../connection'
import type { PlainSql, SqlValue } from '../plain-sql'

export function plainPostgresql(reader: Transaction): PlainSql {
  const all = <Row>(sql: string, values: readonly SqlValue[]): Promise<Row[]> =>
    reader.$queryRawUnsafe<Row[]>(numbered(sql), ...values)
  return {
    all,
    first: async <Row>(sql: string, values: readonly SqlValue[]) => (await all<Row>(sql, values))[0] ?? null,
    async run(sql, values) {
      await reader.$executeRawUnsafe(numbered(sql), ...values)
    },
  }
}

function numbered(sql: string): string {
  let position = 0
  return sql.replaceAll('?', () => `$${++position}`)
}
