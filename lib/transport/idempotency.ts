import type { OperationName } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Idempotency } from '@/lib/services/access/caller'

const IDEMPOTENCY_KEY = /^[\x20-\x7e]{1,255}$/

export function idempotencyOf(key: unknown, name: OperationName, input: unknown): Idempotency | undefined {
  if (!key) {
    return undefined
  }
  if (typeof key !== 'string' || !IDEMPOTENCY_KEY.test(key)) {
    const message = localize(ERROR_TEXT, 'idempotency.invalidKey')
    throw new ActgateError('invalid_request', message, { field: 'Idempotency-Key' })
  }
  return { key, requestHash: sha256(JSON.stringify([name, input])) }
}

/** A page keeps its key until it gets an answer. If the person changes the request meanwhile, that is a new request. */
export function pageIdempotencyOf(
  key: unknown,
  name: OperationName,
  input: unknown,
): Idempotency | undefined {
  const given = idempotencyOf(key, name, input)
  return given && { ...given, key: sha256(given.key + given.requestHash) }
}
