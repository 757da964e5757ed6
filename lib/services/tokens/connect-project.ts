import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { sha256 } from '@/lib/domain/tape/chain'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { newTokenSecret } from '@/lib/infra/auth/token'
import type { Call } from '../access/caller'
import { findProject, projectView } from '../projects/record'
import { writeAdministration } from '../write-administration'
import { expiryWithin, insertToken } from './create'

/** Gives a machine that is signed in an agent token for one more project, so that its owner need not sign in again. */
export async function connectProject(
  call: Call,
  input: InputOf<'connectProject'>,
): Promise<AnswerOf<'connectProject'>> {
  const { token: machineToken, user } = call.caller
  if (!machineToken?.machine) {
    throw new ActgateError('forbidden', localize(ERROR_TEXT, 'connections.needsMachineToken'))
  }
  return writeAdministration(call, async (tx, now) => {
    const token = newTokenSecret()
    const wanted = {
      user: user.email,
      project: input.project,
      name: input.name,
      parentId: machineToken.id,
      expires_at: expiryWithin(call.caller),
    }
    const { id, name, event } = await insertToken(tx, wanted, sha256(token), now)
    const project = await projectView(tx, await findProject(tx, input.project))
    return { events: [event], answer: { id, name, token, project }, shownOnce: true }
  })
}
