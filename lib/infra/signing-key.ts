import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto'
import { ActgateError } from '@/lib/domain/errors'
import { readOrCreateKey } from './keys'

const KEY_FILE = 'signing.key'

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

function privateKeyIn(pem: string): KeyObject | null {
  try {
    return createPrivateKey(pem)
  } catch {
    return null
  }
}
