import type { InputOf } from '@/lib/contracts/operations'
import type { TokenEntry } from '@/lib/contracts/operations/tokens'
import type { EventDraft } from '@/lib/domain/tape/events'
import { type AdministrationCall, writeAdministration } from '../write-administration'
import { findToken } from './list'

/** A machine token takes with it the tokens that it asked for, so that one press signs a lost machine out. */
export function revokeToken(call: AdministrationCall, { id }: InputOf<'revokeToken'>): Promise<TokenEntry> {
  return writeAdministration<TokenEntry>(call, async (tx, now) => {
    const token = await findToken(tx, 'caller' in call ? call.caller : null, id)
    if (token.revoked_at !== null) {
      return { unchanged: token }
    }
    const children = await tx.token.findMany({ where: { parentId: id, revokedAt: null } })
    await tx.token.updateMany({
      where: { OR: [{ id }, { parentId: id }], revokedAt: null },
      data: { revokedAt: now },
    })
    const revoked = (each: { id: string; name: string }): EventDraft<'token_revoked'> => ({
      event_type: 'token_revoked',
      details: { token_id: each.id, name: each.name, owner: token.owner.email },
    })
    return {
      events: [revoked(token), ...children.map(revoked)],
      answer: { ...token, revoked_at: now.toISOString() },
    }
  })
}
