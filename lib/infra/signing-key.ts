import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto'
import { ActgateError } from '@/lib/domain/errors'
import { publicKeyText } from '@/lib/domain/tape/proof/public-key'
import { readKeysNamed, readOrCreateKey } from './keys'

const KEY_FILE = 'signing.key'
const ERASURE_KEYS = 'erasures-'

/** Signs checkpoints. It stays out of the database, so that whoever can rewrite a tape cannot also sign it. */
export function signingKey(): KeyObject {
  const pem = readOrCreateKey(KEY_FILE, () =>
    String(generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' })),
  )
  const key = privateKeyIn(pem)
  if (key?.asymmetricKeyType !== 'ed25519') {
    const message = `keys/${KEY_FILE} in the data folder is not an Ed25519 private key. Restore it from a backup.`
    throw new ActgateError('unavailable', message)
  }
  return key
}

/** The signing key, for an erasure or a removal. Its public half is kept, so that the record still verifies once the key is replaced. */
export function erasureKey(): KeyObject {
  const key = signingKey()
  const publicKey = publicKeyText(key)
  readOrCreateKey(
    `${ERASURE_KEYS}${Buffer.from(publicKey, 'base64').toString('hex', 0, 8)}.key`,
    () => publicKey,
  )
  return key
}

/** The public halves of the replaced keys that have signed an erasure or a removal. */
export function earlierErasureKeys(): string[] {
  const current = publicKeyText(signingKey())
  return readKeysNamed(ERASURE_KEYS).filter((key) => key !== current)
}

function privateKeyIn(pem: string): KeyObject | null {
  try {
    return createPrivateKey(pem)
  } catch {
    return null
  }
}
