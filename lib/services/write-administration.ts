import type { Result } from '@/lib/contracts/resources/error'
import { ActgateError } from '@/lib/domain/errors'
import { headAfter } from '@/lib/domain/tape/chain'
import {
  type Actor,
  ADMINISTRATION_TAPE,
  type AdministrationEventDetails,
  type EventDraft,
} from '@/lib/domain/tape/events'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { type Transaction, transaction } from '@/lib/infra/database/client'
import { actorOf, type Call } from './access/caller'
import { confirmAccess } from './access/confirm-access'
import { findIdempotentResult, refusalOf, saveIdempotentResult, unwrapResult } from './idempotency'
import { appendEvents } from './tape/store'

/** Whoever runs `actgate admin` can open the database, and so needs no role. */
export const OPERATOR: Actor = { type: 'system', id: 'command-line', name: 'actgate admin' }

/** A caller, or an actor that has proved itself in another way, such as the operator. */
export type AdministrationCall = Call | Actor

type AdministrationDraft = EventDraft<keyof AdministrationEventDetails>

/** At least one. */
export type AdministrationEvents =
  [AdministrationDraft, ...AdministrationDraft[]] | [...AdministrationDraft[], AdministrationDraft]

export type AdministrationOutcome<Answer> =
  | {
      events: AdministrationEvents
      answer: Answer
      /** The answer holds a secret, which must not be stored for a retry. */
      shownOnce?: true
    }
  | { unchanged: Answer }

const ALREADY_SHOWN = refusalOf(
  new ActgateError('already_exists', localize(ERROR_TEXT, 'idempotency.secretShownOnce')),
)

/** A change to policy, modes, members or tokens, and its record, in one transaction. */
export async function writeAdministration<Answer>(
  source: AdministrationCall,
  verb: (tx: Transaction, now: Date) => Promise<AdministrationOutcome<Answer>>,
): Promise<Answer> {
  const call = 'caller' in source ? source : null
  const actor = 'caller' in source ? actorOf(source.caller) : source
  const result = await transaction(async (tx): Promise<Result<Answer>> => {
    const where = { id: ADMINISTRATION_TAPE }
    const head = await tx.administrationTape.update({ where, data: { seq: { increment: 0 } } })
    if (call) {
      await confirmAccess(tx, call.caller)
    }
    const earlier = call && (await findIdempotentResult<Answer>(tx, call))
    if (earlier) {
      return earlier
    }

    const now = new Date()
    const outcome = await verb(tx, now)
    if ('unchanged' in outcome) {
      return { ok: true, data: outcome.unchanged }
    }
    const events = await appendEvents(tx, {
      tapeId: ADMINISTRATION_TAPE,
      head,
      drafts: outcome.events,
      actor,
      now,
    })
    await tx.administrationTape.update({ where, data: headAfter(head, events) })
    const answered: Result<Answer> = { ok: true, data: outcome.answer }
    if (call) {
      await saveIdempotentResult(tx, call, outcome.shownOnce ? ALREADY_SHOWN : answered)
    }
    return answered
  })
  return unwrapResult(result)
}
