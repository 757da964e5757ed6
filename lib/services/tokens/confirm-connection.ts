import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { isConfirmationCode } from '@/lib/domain/connection/sign-in'
import { ActgateError } from '@/lib/domain/errors'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { insertToken } from './create'

export async function confirmConnection(
  call: Call,
  { token_hash: hash, code, project, name, machine }: InputOf<'confirmConnection'>,
): Promise<AnswerOf<'confirmConnection'>> {
  if (!isConfirmationCode(code, hash)) {
    const message = 'code: it is not the one that the terminal shows.'
    throw new ActgateError('invalid_request', message, { field: 'code' })
  }
  return writeAdministration(call, async (tx, now) => {
    // A revoked token keeps its row, so its link cannot bring it back.
    if (await tx.token.findUnique({ where: { hash } })) {
      throw new ActgateError('already_exists', 'This link has been used. Run `actgate connect` again.')
    }
    const { event, ...answer } = await insertToken(
      tx,
      { user: call.caller.user.email, project, name, machine },
      hash,
      now,
    )
    return { events: [event], answer }
  })
}
