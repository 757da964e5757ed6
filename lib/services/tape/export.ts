import type { Download } from '@/lib/contracts/operation'
import type { InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { EMPTY_TAPE, type TapeHead } from '@/lib/domain/tape/chain'
import { ADMINISTRATION_TAPE } from '@/lib/domain/tape/events'
import { signCheckpoint } from '@/lib/domain/tape/proof/checkpoint'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database } from '@/lib/infra/database/client'
import { earlierErasureKeys, signingKey } from '@/lib/infra/signing-key'
import type { Call } from '../access/caller'
import { readRun } from '../runs/read-run'
import { lineOf, pagesOfRows, storedHead } from './scan'

export async function exportTape(call: Call, input: InputOf<'exportTape'>): Promise<Download> {
  const run = await readRun(call, input.id)
  const erasures = await database().tapeEvent.count({ where: { tapeId: run.id, eventType: 'text_erased' } })
  return signedExport(run.id, run, erasures > 0 ? earlierErasureKeys() : [])
}

export async function exportAdministrationTape({ caller }: Call): Promise<Download> {
  if (caller.hiddenProjectIds.length > 0) {
    throw new ActgateError('forbidden', localize(ERROR_TEXT, 'access.signedExportHidesEvents'))
  }
  return signedExport(ADMINISTRATION_TAPE, (await storedHead(ADMINISTRATION_TAPE)) ?? EMPTY_TAPE)
}

/** The head is signed first: later events are left out, and a missing key fails before the answer starts. */
function signedExport(tapeId: string, { seq, headHash }: TapeHead, earlierKeys: string[] = []): Download {
  const checkpoint = signCheckpoint(
    [{ tape_id: tapeId, seq, hash: headHash }],
    signingKey(),
    new Date(),
    earlierKeys,
  )
  async function* chunks(): AsyncGenerator<string> {
    for await (const rows of pagesOfRows(tapeId, 0, seq)) {
      yield rows.map((row) => `${lineOf(row)}\n`).join('')
    }
    yield `${JSON.stringify(checkpoint)}\n`
  }
  return { filename: `${tapeId}.tape.jsonl`, chunks: chunks() }
}
