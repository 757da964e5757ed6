import { database } from '@/lib/infra/database/client'
import { log } from '@/lib/infra/log'
import type { Caller } from '../access/caller'

/** Noting every use would double the writes of a busy agent. */
const PRECISION_MS = 60_000

/** Keeps a token's last use, without making the caller wait for it. */
export function noteUse({ token }: Caller): void {
  const now = new Date()
  if (!token || (token.lastUsedAt && now.getTime() - token.lastUsedAt.getTime() < PRECISION_MS)) {
    return
  }
  database()
    .token.updateMany({ where: { id: token.id, lastUsedAt: token.lastUsedAt }, data: { lastUsedAt: now } })
    .catch((error: unknown) => log.warn({ err: error }, "A token's use could not be noted"))
}
