/** A token's owner is warned for this long before it expires. */
export const EXPIRY_WARNING_MS = 7 * 24 * 60 * 60 * 1000

export function expiryOf(expiresAt: string | null, now: number): 'expired' | 'soon' | null {
  if (expiresAt === null) return null
  const left = Date.parse(expiresAt) - now
  if (left <= 0) return 'expired'
  return left <= EXPIRY_WARNING_MS ? 'soon' : null
}
