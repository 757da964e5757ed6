import { z } from 'zod'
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
    const message = {
      en: `${JSON.stringify(email.slice(0, LONGEST_EMAIL))} is not an email address.`,
      zh: `${JSON.stringify(email.slice(0, LONGEST_EMAIL))} 不是电子邮箱地址。`,
    }
    throw new ActgateError('invalid_request', message, { field: 'email' })
  }
  return address
}
