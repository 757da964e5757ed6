import type { InputOf } from '@/lib/contracts/operations'
import type { TokenEntry } from '@/lib/contracts/operations/tokens'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Call, Caller } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { findToken } from './list'

export function updateToken(call: Call, { id, terminal_act }: InputOf<'updateToken'>): Promise<TokenEntry> {
  return writeAdministration<TokenEntry>(call, async (tx) => {
    const token = await findToken(tx, call.caller, id)
    if (token.terminal_act === terminal_act) {
      return { unchanged: token }
    }
    if (terminal_act) {
      checkMayApprove(call.caller, token)
    }
    await tx.token.update({ where: { id }, data: { terminalAct: terminal_act } })
    return {
      events: [{ event_type: 'token_changed', details: { token_id: id, name: token.name, terminal_act } }],
      answer: { ...token, terminal_act },
    }
  })
}

/** The token will approve in its owner's name, so nobody else, and no other token, may allow that. */
function checkMayApprove(caller: Caller, token: TokenEntry): void {
  if (caller.token !== null || token.owner.id !== caller.user.id) {
    throw new ActgateError(
      'forbidden',
      "Only the token's owner can turn on terminal_act, signed in at /settings.",
    )
  }
  if (token.project === null || token.revoked_at !== null) {
    const message = localize(ERROR_TEXT, 'tokens.terminalActNeedsAgentToken')
    throw new ActgateError('invalid_request', message, { field: 'terminal_act' })
  }
}
