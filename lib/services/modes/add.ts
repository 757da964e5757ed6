import type { InputOf } from '@/lib/contracts/operations'
import type { ModeEntry } from '@/lib/contracts/operations/modes'
import { ActgateError } from '@/lib/domain/errors'
import type { Call } from '../access/caller'
import { writeAdministration } from '../write-administration'
import { modeEntry } from './table'

export function addMode(
  call: Call,
  { id, description, changes_code }: InputOf<'addMode'>,
): Promise<ModeEntry> {
  if (changes_code) {
    const message = {
      en: 'An added mode can never have changes_code. Use implementation for work that changes code.',
      zh: '新增的模式不能设置 changes_code。修改代码请使用 implementation 模式。',
    }
    throw new ActgateError('invalid_request', message, { field: 'changes_code' })
  }
  return writeAdministration(call, async (tx, now) => {
    if (await tx.mode.findUnique({ where: { id } })) {
      throw new ActgateError('already_exists', {
        en: `The mode ${id} already exists.`,
        zh: `模式 ${id} 已经存在。`,
      })
    }
    const row = await tx.mode.create({ data: { id, description, builtIn: false, createdAt: now } })
    return {
      events: [{ event_type: 'mode_added', details: { mode_id: id, description } }],
      answer: modeEntry(row),
    }
  })
}
