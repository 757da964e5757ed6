import { createPublicKey, type KeyObject, verify } from 'node:crypto'
import { readJsonObject } from './json'

const BASE64_KEY = /^[\w+/-]{43}=?$/

/** The 32 bytes of an Ed25519 public key, in base64: the form that Actgate prints and stores. */
export function publicKeyText(key: KeyObject): string {
  const publicKey = key.type === 'public' ? key : createPublicKey(key)
  return Buffer.from(publicKey.export({ format: 'jwk' }).x ?? '', 'base64url').toString('base64')
}

export function publicKeyObject(text: string): KeyObject {
  const x = Buffer.from(text, 'base64').toString('base64url')
  return createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } })
}

/** A key as people keep it: base64, hex, PEM, or JSON with a `public_key`. Null when it is none of these. */
export function readPublicKey(written: string): string | null {
  const json = readJsonObject(written)
  const text = (typeof json === 'string' ? written : String(json.public_key)).trim().replace(/^"|"$/g, '')
  if (BASE64_KEY.test(text)) return Buffer.from(text, 'base64').toString('base64')
  if (/^[\da-f]{64}$/i.test(text)) return Buffer.from(text, 'hex').toString('base64')
  try {
    const der = Buffer.from(text.replace(/-----(BEGIN|END) PUBLIC KEY-----/g, ''), 'base64')
    const key = createPublicKey({ key: der, format: 'der', type: 'spki' })
    return key.asymmetricKeyType === 'ed25519' ? publicKeyText(key) : null
  } catch {
    return null
  }
}

/** False also for a key or a signature that cannot be read. */
export function isSignedBy(publicKey: string, bytes: Buffer, signature: string): boolean {
  try {
    return verify(null, bytes, publicKeyObject(publicKey), Buffer.from(signature, 'hex'))
  } catch {
    return false
  }
}
