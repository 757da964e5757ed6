import type { InputOf } from '@/lib/contracts/operations'
import type { TokenEntry } from '@/lib/contracts/operations/tokens'
import { type AdministrationCall, writeAdministration } from '../write-administration'
import { findToken } from './list'

export function revokeToken(call: AdministrationCall, { id }: InputOf<'revokeToken'>): Promise<TokenEntry> {
  return writeAdministration<TokenEntry>(call, async (tx, now) => {
    const token = await findToken(tx, 'caller' in call ? call.caller : null, id)
    if (token.revoked_at !== null) {
      return { unchanged: token }
    }
    await tx.token.update({ where: { id }, data: { revokedAt: now } })
    return {
      events: [
        {
          event_type: 'token_revoked',
          details: { token_id: id, name: token.name, owner: token.owner.email },
        },
      ],
      answer: { ...token, revoked_at: now.toISOString() },
    }
  })
}
