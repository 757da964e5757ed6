import { createECDH, randomBytes } from 'node:crypto'
import { readOrCreateKey } from './keys'

/** The P-256 key by which push services know this server. A browser's subscription works only with the key that it saw. */
export function pushKey(): { publicKey: string; privateKey: string } {
  const privateKey = readOrCreateKey('push.key', () => randomBytes(32).toString('base64url'))
  const pair = createECDH('prime256v1')
  pair.setPrivateKey(privateKey, 'base64url')
  return { publicKey: pair.getPublicKey('base64url'), privateKey }
}
