import { plainSql, type Transaction } from '@/lib/infra/database/client'

/** Until this, the Act shows as "approved, agent idle". */
export function markActDelivered(tx: Transaction, actId: string, now: Date): Promise<void> {
  const sql = 'UPDATE "Act" SET "deliveredAt" = ? WHERE "id" = ? AND "deliveredAt" IS NULL'
  return plainSql(tx).run(sql, [now, actId])
}
