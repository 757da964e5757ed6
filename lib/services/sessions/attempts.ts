import { ActgateError } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import { database, type Transaction, transaction } from '@/lib/infra/database/client'
import { currentRequest } from '@/lib/infra/request-context'

const WINDOW_MS = 5 * 60_000
const ALLOWED_FOR_ACCOUNT = 10
/** Enough for an office behind one address. It stops one client from trying every account. */
const ALLOWED_FROM_CLIENT = 100

interface Counter {
  key: string
  allowed: number
}

/** Runs a check of a password, unless too many have failed lately. The check fails by throwing. */
export async function limitAttempts<Result>(account: string, check: () => Promise<Result>): Promise<Result> {
  const client = currentRequest()?.client
  const fromClient = client ? [{ key: sha256(`client ${client}`), allowed: ALLOWED_FROM_CLIENT }] : []
  // Counted before the slow check, so that guesses sent together count too.
  await count([...fromClient, { key: accountKey(account), allowed: ALLOWED_FOR_ACCOUNT }], new Date())
  const result = await check()
  await forgetAttempts(database(), account)
  for (const { key } of fromClient) {
    await database().passwordAttempt.updateMany({ where: { key }, data: { count: { decrement: 1 } } })
  }
  return result
}

export async function forgetAttempts(writer: Transaction, account: string): Promise<void> {
  await writer.passwordAttempt.deleteMany({ where: { key: accountKey(account) } })
}

export async function forgetOldAttempts(now: Date): Promise<void> {
  await database().passwordAttempt.deleteMany({ where: { since: expiredBy(now) } })
}

/** A refusal rolls back, so it writes nothing and does not use up the other counter. */
function count(counters: Counter[], now: Date): Promise<void> {
  return transaction(async (tx) => {
    for (const { key, allowed } of counters) {
      await tx.passwordAttempt.deleteMany({ where: { key, since: expiredBy(now) } })
      const recent = await tx.passwordAttempt.upsert({
        where: { key },
        create: { key, count: 1, since: now },
        update: { count: { increment: 1 } },
      })
      if (recent.count > allowed) {
        throw new ActgateError('rate_limited', {
          en: 'Too many wrong passwords. Try again in five minutes.',
          zh: '密码错误次数过多，请五分钟后再试。',
        })
      }
    }
  })
}

function accountKey(account: string): string {
  return sha256(`account ${account}`)
}

function expiredBy(now: Date): { lte: Date } {
  return { lte: new Date(now.getTime() - WINDOW_MS) }
}
