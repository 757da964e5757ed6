import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'

interface CreatedBefore {
  createdAt?: { lte: Date }
  OR?: [{ createdAt: { lt: Date } }, { id: { lt: string } }]
}

/** For a list that is newest first and was read with `limit + 1`: where its next page starts, if it has one. */
export function cursorAfter(rows: readonly { id: string; createdAt: Date }[], limit: number): string | null {
  const last = rows.length > limit ? rows[limit - 1] : undefined
  return last ? `${last.createdAt.getTime()}.${last.id}` : null
}

export function createdBefore(cursor: string | undefined): CreatedBefore {
  if (!cursor) {
    return {}
  }
  const [, time, id] = /^(\d{1,14})\.(\w+)$/.exec(cursor) ?? []
  if (!time || !id) {
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'http.invalidCursor'), {
      field: 'cursor',
    })
  }
  const createdAt = new Date(Number(time))
  return { createdAt: { lte: createdAt }, OR: [{ createdAt: { lt: createdAt } }, { id: { lt: id } }] }
}
