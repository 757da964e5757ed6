import { headers } from 'next/headers'
import type { AnswerOf, OperationName, RequestOf } from '@/lib/contracts/operations'
import type { Result } from '@/lib/contracts/resources/error'
import { authenticateSession } from '@/lib/services/access/authenticate'
import { type Call, callerId } from '@/lib/services/access/caller'
import { wireError } from './failure'
import { pageIdempotencyOf } from './idempotency'
import { readerLanguage } from './language'
import { perform } from './perform'
import { admit } from './rate-limit'

export type ActionResult<Name extends OperationName> = Promise<Result<AnswerOf<Name>>>

export function runAction<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
  key: string | undefined,
): ActionResult<Name> {
  return asSignedIn((call) =>
    perform(name, { ...call, idempotency: pageIdempotencyOf(key, name, request) }, request),
  )
}

/** An action is a public POST endpoint, so it authenticates just as a route does. */
export async function asSignedIn<Answer>(work: (call: Call) => Promise<Answer>): Promise<Result<Answer>> {
  try {
    const caller = await authenticateSession(await headers())
    admit(callerId(caller))
    return { ok: true, data: await work({ caller }) }
  } catch (error) {
    return { ok: false, error: wireError(error, await readerLanguage(undefined, await headers())) }
  }
}
