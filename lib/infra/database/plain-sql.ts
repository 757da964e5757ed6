export type SqlValue = string | number | boolean | Date | null

/** How each database runs the statements of `sql/`. A statement has `?` for each value, and rows have Prisma's types. */
export interface PlainSql {
  first<Row>(sql: string, values: readonly SqlValue[]): Promise<Row | null>
  all<Row>(sql: string, values: readonly SqlValue[]): Promise<Row[]>
  /** Inside a transaction this may resolve before the database has answered. A failure then fails the transaction. */
  run(sql: string, values: readonly SqlValue[]): Promise<void>
}
