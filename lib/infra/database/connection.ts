import type { Dialect } from './dialect'
import type { Prisma, PrismaClient } from './generated/sqlite/client'
import type { PlainSql } from './plain-sql'

export type Transaction = Prisma.TransactionClient
export type Transact = <Result>(work: (tx: Transaction) => Promise<Result>) => Promise<Result>

export interface Connection {
  dialect: Dialect
  client: PrismaClient
  transact: Transact
  plainSql(reader: Transaction): PlainSql
  close(): Promise<void>
}
