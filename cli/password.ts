import { createInterface } from 'node:readline/promises'
import { Writable } from 'node:stream'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { ActgateError } from '@/lib/domain/errors'

const MOST_BYTES = 4096

/** The password on standard input. On a terminal it is asked for, and not echoed. */
export async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) return askPassword()
  let bytes = Buffer.alloc(0)
  for await (const chunk of process.stdin) {
    bytes = Buffer.concat([bytes, chunk])
    if (bytes.length > MOST_BYTES) throw invalid('standard input is far too long to be one')
  }
  return decodePassword(bytes)
}

/** Drops the byte-order mark and the line ending that shells and editors add. Spaces are kept. */
export function decodePassword(bytes: Buffer): string {
  const password = legacyHookDecode(bytes).replace(/[\r\n]+$/, '')
  if (!password) throw invalid('standard input is empty')
  // A browser's password field can hold neither, so nobody could sign in with it.
  if (/[\r\n]/.test(password)) throw invalid('standard input has more than one line')
  if (/[\0\uFFFD]/.test(password)) throw invalid('standard input is not UTF-8 text')
  return password
}

async function askPassword(): Promise<string> {
  const silent = new Writable({ write: (_chunk, _encoding, done) => done() })
  const terminal = createInterface({ input: process.stdin, output: silent, terminal: true })
  const closed = new Promise<string>((resolve) => terminal.once('close', () => resolve('')))
  process.stderr.write('Password: ')
  const password = await Promise.race([terminal.question('').catch(() => ''), closed])
  terminal.close()
  process.stderr.write('\n')
  if (!password) throw invalid('none was typed')
  return password
}

function invalid(reason: string): ActgateError {
  return new ActgateError('invalid_request', `password: ${reason}.`)
}
