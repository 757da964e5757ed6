import type { InputOf } from '@/lib/contracts/operations'
import type { ModeEntry } from '@/lib/contracts/operations/modes'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { modeEntry } from './table'

export function addMode(
  call: Call,
  { id, description, changes_code }: InputOf<'addMode'>,
): Promise<ModeEntry> {
  if (changes_code) {
    const message = localize(ERROR_TEXT, 'modes.cannotChangeCode')
    throw new ActgateError('invalid_request', message, { field: 'changes_code' })
  }
  return writeAdministration(call, async (tx, now) => {
    if (await tx.mode.findUnique({ where: { id } })) {
      throw new ActgateError('already_exists', localize(ERROR_TEXT, 'modes.exists', { id }))
    }
    const row = await tx.mode.create({ data: { id, description, builtIn: false, createdAt: now } })
    return {
      events: [{ event_type: 'mode_added', details: { mode_id: id, description } }],
      answer: modeEntry(row),
    }
  })
}
