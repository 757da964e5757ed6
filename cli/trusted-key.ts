import { existsSync } from 'node:fs'
import { ActgateError } from '@/lib/domain/errors'
import { readPublicKey } from '@/lib/domain/tape/proof/public-key'
import { readText } from './text-file'

/** What `--key` names: the key itself, or a file that holds it. An empty value is refused, never skipped. */
export async function trustedKey(option: string): Promise<string> {
  const isFile = existsSync(option)
  const key = readPublicKey(isFile ? await readText(option) : option)
  if (key === null) {
    const fault = isFile ? `${option} holds no` : 'it is neither a file nor an'
    const message = `--key: ${fault} Ed25519 public key. "actgate admin public-key" prints the server's.`
    throw new ActgateError('invalid_request', message)
  }
  return key
}
