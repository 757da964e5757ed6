import { z } from 'zod'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { ActgateError } from '../errors'

const LONGEST_EMAIL = 254

/** The address as it is stored, or null if it is none. */
export function parseEmail(email: string): string | null {
  const address = email.trim()
  // Checked before the case is folded, which would turn the Kelvin sign into someone else's "k".
  const isValid = address.length <= LONGEST_EMAIL && z.email().safeParse(address).success
  return isValid ? address.toLowerCase() : null
}

export function normalizeEmail(email: string): string {
  const address = parseEmail(email)
  if (address === null) {
    const message = localize(ERROR_TEXT, 'members.notAnEmail', {
      email: JSON.stringify(email.slice(0, LONGEST_EMAIL)),
    })
    throw new ActgateError('invalid_request', message, { field: 'email' })
  }
  return address
}
