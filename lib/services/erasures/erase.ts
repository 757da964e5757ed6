import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { createEraser, type Eraser } from '@/lib/domain/secrets/erase'
import { EMPTY_TAPE, hashOf } from '@/lib/domain/tape/chain'
import type { Actor, RunEventDetails } from '@/lib/domain/tape/events'
import { signErasure } from '@/lib/domain/tape/proof/erasures'
import { isProblem } from '@/lib/domain/tape/proof/links'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction, transaction } from '@/lib/infra/database/client'
import { sql } from '@/lib/infra/database/sql'
import { log } from '@/lib/infra/log'
import { erasureKey } from '@/lib/infra/signing-key'
import { actorOf } from '../access/caller'
import { confirmAccess } from '../access/confirm-access'
import { lockRun, type RunRecord } from '../runs/record'
import { saveRun } from '../runs/save'
import { announce } from '../runs/write-run'
import { followChain } from '../tape/check'
import { pagesOfRows } from '../tape/scan'
import { eventOf } from '../tape/store'
import type { AdministrationCall } from '../write-administration'
import { eraseCopies, erasedJson } from './copies'

type Answer = AnswerOf<'eraseText'>

/** In these events, `reason` is one of Actgate's own words. */
const HAS_OWN_REASON = ['returned_to_plan', 'drift_closed']

/**
 * Removes a secret from a run's events and from all that copies them. It does not go through `writeRun`: the operator
 * is no caller, and an idempotency record would keep a hash of the secret.
 */
export async function eraseText(source: AdministrationCall, input: InputOf<'eraseText'>): Promise<Answer> {
  const eraser = createEraser(input.text)
  const actor = 'caller' in source ? actorOf(source.caller) : source
  const { run, answer } = await transaction(async (tx) => {
    const locked = await lockRun(tx, input.id)
    if ('caller' in source) await confirmAccess(tx, source.caller)
    return eraseIn(tx, locked, eraser, actor)
  })
  if (answer.seq !== null) {
    announce(run)
    await dropFreedPages()
  }
  return answer
}

async function eraseIn(
  tx: Transaction,
  before: RunRecord,
  eraser: Eraser,
  actor: Actor,
): Promise<{ run: RunRecord; answer: Answer }> {
  // An erasure signs the new content of the events. The tape is verified first, or earlier tampering would be signed too.
  const checked = await followChain(before.id, EMPTY_TAPE, before.seq, { reader: tx })
  if (isProblem(checked)) {
    throw new ActgateError(
      'invalid_transition',
      localize(ERROR_TEXT, 'erasures.brokenTape', { cause: checked.message }),
    )
  }
  const events = await eraseEvents(tx, before, eraser)
  const { title, branch, base } = before
  const after = {
    ...before,
    title: eraser.text(title),
    branch: branch && eraser.text(branch),
    base: base && eraser.text(base),
  }
  const hasChanged = after.title !== title || after.branch !== branch || after.base !== base
  const rows = (await eraseCopies(tx, before.id, eraser)) + (hasChanged ? 1 : 0)
  const erased = events.map(({ seq }) => seq)
  if (erased.length + rows === 0) return { run: before, answer: { seq: null, events: erased, rows } }

  const now = new Date()
  const details = signErasure(
    { prev_hash: before.headHash, timestamp: now.toISOString(), actor, events },
    erasureKey(),
  )
  const run = await saveRun(tx, {
    before,
    after,
    drafts: [{ event_type: 'text_erased', details }],
    actor,
    now,
  })
  return { run, answer: { seq: run.seq, events: erased, rows } }
}

async function eraseEvents(
  tx: Transaction,
  run: RunRecord,
  eraser: Eraser,
): Promise<RunEventDetails['text_erased']['events']> {
  const erased: RunEventDetails['text_erased']['events'] = []
  for await (const rows of pagesOfRows(run.id, 0, run.seq, tx)) {
    for (const row of rows) {
      if (row.eventType === 'text_erased') continue
      let details = erasedJson(row.details, eraser)
      if (HAS_OWN_REASON.includes(row.eventType)) {
        details = JSON.stringify({ ...JSON.parse(details), reason: JSON.parse(row.details).reason })
      }
      if (details === row.details) continue
      await tx.tapeEvent.update({
        where: { tapeId_seq: { tapeId: run.id, seq: row.seq } },
        data: { details },
      })
      const { hash: _kept, ...content } = eventOf({ ...row, details })
      erased.push({ seq: row.seq, content_hash: hashOf(content) })
    }
  }
  return erased
}

/** SQLite keeps old content in freed pages and in its log until the file is written anew. */
async function dropFreedPages(): Promise<void> {
  try {
    await sql.rewriteFile(database())
    await sql.emptyLog(database())
  } catch (error) {
    log.warn(
      { err: error },
      'The text is erased, but the database file could not be rewritten and may still hold it.',
    )
  }
}
