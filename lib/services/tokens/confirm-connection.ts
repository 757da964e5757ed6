import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { isConfirmationCode } from '@/lib/domain/connection/sign-in'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { expiryWithin, insertToken } from './create'

export async function confirmConnection(
  call: Call,
  { token_hash: hash, code, project, name, machine }: InputOf<'confirmConnection'>,
): Promise<AnswerOf<'confirmConnection'>> {
  if (!isConfirmationCode(code, hash)) {
    const message = localize(ERROR_TEXT, 'connections.wrongCode')
    throw new ActgateError('invalid_request', message, { field: 'code' })
  }
  return writeAdministration(call, async (tx, now) => {
    // A revoked token keeps its row, so its link cannot bring it back.
    if (await tx.token.findUnique({ where: { hash } })) {
      throw new ActgateError('already_exists', localize(ERROR_TEXT, 'connections.linkUsed'))
    }
    const { event, ...answer } = await insertToken(
      tx,
      { user: call.caller.user.email, project, name, machine, expires_at: expiryWithin(call.caller) },
      hash,
      now,
    )
    return { events: [event], answer }
  })
}
