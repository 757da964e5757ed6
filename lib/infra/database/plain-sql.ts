export type SqlValue = string | number | boolean | Date | null

/**
 * Statements for tool calls and long scans, where a Prisma query costs ten times its SQL.
 * Write `?` for each value, in SQL that both databases accept. Rows have the types that Prisma gives them.
 */
export interface PlainSql {
  first<Row>(sql: string, values: readonly SqlValue[]): Promise<Row | null>
  all<Row>(sql: string, values: readonly SqlValue[]): Promise<Row[]>
  run(sql: string, values: readonly SqlValue[]): Promise<void>
}
