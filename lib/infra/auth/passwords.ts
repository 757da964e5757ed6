import { randomUUID } from 'node:crypto'
import type { Transaction } from '../database/client'

export { hashPassword } from 'better-auth/crypto'

/** Gives a user this password and ends their sessions. Hash first: that is too slow for a transaction. */
export async function storePassword(transaction: Transaction, userId: string, hash: string): Promise<void> {
  await transaction.session.deleteMany({ where: { userId } })
  await transaction.account.deleteMany({ where: { userId, providerId: 'credential' } })
  await transaction.account.create({
    data: { id: randomUUID(), userId, accountId: userId, providerId: 'credential', password: hash },
  })
}
