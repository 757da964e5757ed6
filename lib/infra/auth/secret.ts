import { randomBytes } from 'node:crypto'
import { readOrCreateKey } from '../keys'

/** Signs session cookies. */
export function sessionSecret(): string {
  return readOrCreateKey('session.key', () => randomBytes(32).toString('base64url'))
}
