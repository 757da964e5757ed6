import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { isConfirmationCode } from '@/lib/domain/connection/sign-in'
import { ActgateError } from '@/lib/domain/errors'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { expiryWithin, insertToken } from './create'

export async function confirmConnection(
  call: Call,
  { token_hash: hash, code, project, name, machine }: InputOf<'confirmConnection'>,
): Promise<AnswerOf<'confirmConnection'>> {
  if (!isConfirmationCode(code, hash)) {
    const message = { en: 'This is not the code that the terminal shows.', zh: '这不是终端显示的验证码。' }
    throw new ActgateError('invalid_request', message, { field: 'code' })
  }
  return writeAdministration(call, async (tx, now) => {
    // A revoked token keeps its row, so its link cannot bring it back.
    if (await tx.token.findUnique({ where: { hash } })) {
      throw new ActgateError('already_exists', {
        en: 'This link has been used. Run `actgate connect` again.',
        zh: '这个链接已经用过。请重新运行 `actgate connect`。',
      })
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
