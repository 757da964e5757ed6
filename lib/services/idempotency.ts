import type { Result } from '@/lib/contracts/resources/error'
import { ActgateError } from '@/lib/domain/errors'
import { maskDeep } from '@/lib/domain/secrets/mask'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction } from '@/lib/infra/database/client'
import { insertRows, sql } from '@/lib/infra/database/sql'
import { type Call, callerId } from './access/caller'

const KEPT_FOR_MS = 24 * 60 * 60 * 1000

export function refusalOf(error: ActgateError): Result<never> {
  return { ok: false, error: { code: error.code, message: error.message, details: error.details } }
}

/** The answer, or the refusal raised. Called after the commit, so raising rolls nothing back. */
export function unwrapResult<Answer>(result: Result<Answer>): Answer {
  if (!result.ok) {
    throw new ActgateError(result.error.code, result.error.message, result.error.details)
  }
  return result.data
}

/**
 * What this key was answered the first time. Outside a write transaction, null may be out of date: another request with
 * this key can still commit.
 */
export async function findIdempotentResult<Answer>(
  reader: Transaction,
  call: Call,
): Promise<Result<Answer> | null> {
  if (!call.idempotency) {
    return null
  }
  const { key, requestHash } = call.idempotency
  const record = await sql.idempotentResult(reader, callerId(call.caller), key)
  if (record && record.requestHash !== requestHash) {
    const message = localize(ERROR_TEXT, 'idempotency.keyReused')
    throw new ActgateError('invalid_request', message, { field: 'Idempotency-Key' })
  }
  return record && (JSON.parse(record.outcome) as Result<Answer>)
}

export async function saveIdempotentResult(
  tx: Transaction,
  call: Call,
  result: Result<unknown>,
): Promise<void> {
  // A missing repository may come back, and the retry must then go through.
  if (call.idempotency && (result.ok || result.error.code !== 'no_repository')) {
    const { key, requestHash } = call.idempotency
    // A refusal may quote the request, as a conflict does a line of the patch.
    const outcome = JSON.stringify(result.ok ? result : maskDeep(result))
    await insertRows(tx, 'IdempotencyRecord', [
      { callerId: callerId(call.caller), key, requestHash, outcome, createdAt: new Date() },
    ])
  }
}

export async function forgetOldKeys(now: Date): Promise<void> {
  const createdAt = { lt: new Date(now.getTime() - KEPT_FOR_MS) }
  await database().idempotencyRecord.deleteMany({ where: { createdAt } })
}
