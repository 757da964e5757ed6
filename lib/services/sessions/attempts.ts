// Wrong passwords lock nobody out. Past an allowance, each further guess has to wait, and the right one still works.
import { setTimeout as pause } from 'node:timers/promises'
import { ActgateError } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction, transaction } from '@/lib/infra/database/client'
import { currentRequest } from '@/lib/infra/request-context'

const FORGOTTEN_AFTER_MS = 15 * 60_000
const FIRST_GAP_MS = 1000
/** A guess that would wait longer is refused, so that a flood holds few connections. */
const LONGEST_WAIT_MS = 20_000

export interface Guesser {
  account: string
  /** Names a browser that has signed in to this account before. No stranger can make it wait. */
  device?: string | undefined
}

/** The password guesses that share one limit. After `allowance` guesses, the delay between guesses doubles each time. */
interface Queue {
  key: string
  allowance: number
  longestGapMs: number
}

/** Runs a check of a password, after any wait that earlier guesses have earned. The check fails by throwing. */
export async function limitAttempts<Result>(guesser: Guesser, check: () => Promise<Result>): Promise<Result> {
  const [own, ...shared] = queuesOf(guesser)
  // Counted before the slow check, so that guesses sent together count too.
  const waitMs = await reserveAttempt(guesser, new Date())
  if (waitMs > 0) await pause(waitMs)
  const result = await check()
  await database().passwordAttempt.deleteMany({ where: { key: own.key } })
  await database().passwordAttempt.updateMany({
    where: { key: { in: shared.map(({ key }) => key) } },
    data: { count: { decrement: 1 } },
  })
  return result
}

function queuesOf({ account, device }: Guesser): [Queue, ...Queue[]] {
  const own = { allowance: 10, longestGapMs: 10_000 }
  if (device) return [{ ...own, key: sha256(`device ${device}`) }]
  const client = currentRequest()?.client ?? ''
  // The limits for a whole account and a whole client address are looser, so that one guesser cannot block everyone else. A
  // whole office may share one address.
  const shared = { allowance: 100, longestGapMs: 2000 }
  return [
    { ...own, key: sha256(`client ${client} account ${account}`) },
    { ...shared, key: accountKey(account) },
    { ...shared, key: sha256(`client ${client}`) },
  ]
}

export async function forgetAttempts(writer: Transaction, account: string): Promise<void> {
  await writer.passwordAttempt.deleteMany({ where: { key: accountKey(account) } })
}

export async function forgetOldAttempts(now: Date): Promise<void> {
  await database().passwordAttempt.deleteMany({
    where: { nextAt: { lte: new Date(now.getTime() - FORGOTTEN_AFTER_MS) } },
  })
}

/** Gives the milliseconds until this guess may be checked. A refusal rolls back, so it lengthens no queue. */
export function reserveAttempt(guesser: Guesser, now: Date): Promise<number> {
  const queues = queuesOf(guesser)
  return transaction(async (tx) => {
    let longest = 0
    for (const { key, allowance, longestGapMs } of queues) {
      const { count, nextAt } = await tx.passwordAttempt.upsert({
        where: { key },
        create: { key, count: 1, nextAt: now },
        update: { count: { increment: 1 } },
      })
      const waitMs = Math.max(0, nextAt.getTime() - now.getTime())
      if (waitMs > LONGEST_WAIT_MS) {
        throw new ActgateError('rate_limited', localize(ERROR_TEXT, 'passwords.tooManyAttempts'))
      }
      const gapMs = count < allowance ? 0 : Math.min(longestGapMs, FIRST_GAP_MS * 2 ** (count - allowance))
      await tx.passwordAttempt.update({
        where: { key },
        data: { nextAt: new Date(now.getTime() + waitMs + gapMs) },
      })
      longest = Math.max(longest, waitMs)
    }
    return longest
  })
}

function accountKey(account: string): string {
  return sha256(`account ${account}`)
}
