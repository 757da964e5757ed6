import { type KeyObject, sign, verify } from 'node:crypto'
import canonicalize from 'canonicalize'
import { fieldFault, isJsonObject, type JsonObject } from './json'
import { publicKeyObject, publicKeyText } from './public-key'

export const CHECKPOINT_FORMAT = 'actgate-checkpoint'
const VERSION = 1
const FIELDS = ['format', 'version', 'created_at', 'tapes', 'public_key', 'signature']
const HEAD_FIELDS = ['tape_id', 'seq', 'hash']

export interface SignedHead {
  tape_id: string
  seq: number
  hash: string
}

/** The heads of some tapes at one time. An export ends with one that names a single tape. */
export interface Checkpoint {
  format: typeof CHECKPOINT_FORMAT
  version: typeof VERSION
  created_at: string
  tapes: SignedHead[]
  public_key: string
  /** Replaced keys that may have signed an erasure on the tape. Missing when there are none. */
  earlier_keys?: string[]
  signature: string
}

export function signCheckpoint(
  tapes: SignedHead[],
  privateKey: KeyObject,
  now: Date,
  earlierKeys: string[] = [],
): Checkpoint {
  const content = {
    format: CHECKPOINT_FORMAT,
    version: VERSION,
    created_at: now.toISOString(),
    tapes,
    public_key: publicKeyText(privateKey),
    ...(earlierKeys.length > 0 ? { earlier_keys: earlierKeys } : {}),
  } as const
  return { ...content, signature: sign(null, signedBytes(content), privateKey).toString('base64') }
}

/** The checkpoint, if it is well formed and signed by the key that it names; else what is wrong with it. */
export function readCheckpoint(value: JsonObject): Checkpoint | string {
  if (value.format !== CHECKPOINT_FORMAT) return 'it is not an Actgate checkpoint'
  if (value.version !== VERSION) {
    return `its version is not ${VERSION}, the only one that this Actgate reads. A newer Actgate may read it`
  }
  const fault = fieldFault(value, 'earlier_keys' in value ? [...FIELDS, 'earlier_keys'] : FIELDS)
  if (fault) return fault
  if (!isWellFormed(value)) return 'one of its fields is malformed'
  const { signature, ...content } = value
  const key = publicKeyObject(value.public_key)
  const isSigned = verify(null, signedBytes(content), key, Buffer.from(signature, 'base64'))
  return isSigned ? value : 'it was changed after it was signed'
}

function signedBytes(content: object): Buffer {
  return Buffer.from(canonicalize(content) ?? '')
}

function isWellFormed(value: JsonObject): value is JsonObject & Checkpoint {
  const { earlier_keys: earlierKeys = [] } = value
  return (
    Array.isArray(earlierKeys) &&
    earlierKeys.every((key) => isBase64(key, 32)) &&
    matches(value.created_at, /^[\dTZ:.-]{24}$/) &&
    isBase64(value.public_key, 32) &&
    isBase64(value.signature, 64) &&
    Array.isArray(value.tapes) &&
    value.tapes.every(isHead)
  )
}

function isHead(head: unknown): boolean {
  return (
    isJsonObject(head) &&
    fieldFault(head, HEAD_FIELDS) === null &&
    matches(head.tape_id, /^[\w-]{1,200}$/) &&
    matches(head.hash, /^[\da-f]{64}$/) &&
    Number.isSafeInteger(head.seq) &&
    Number(head.seq) >= 0
  )
}

function matches(value: unknown, pattern: RegExp): boolean {
  return typeof value === 'string' && pattern.test(value)
}

/** Node's decoder skips what it does not know, so only the one right spelling counts. */
function isBase64(value: unknown, length: number): boolean {
  const bytes = Buffer.from(typeof value === 'string' ? value : '', 'base64')
  return bytes.length === length && bytes.toString('base64') === value
}
