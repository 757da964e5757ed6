import { randomBytes } from 'node:crypto'

export function newTokenSecret(): string {
  return `agt_${randomBytes(32).toString('base64url')}`
}
