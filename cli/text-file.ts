import { createReadStream } from 'node:fs'
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { ActgateError } from '@/lib/domain/errors'

/** A little less than a string can hold. */
const MOST_MEBIBYTES = 500
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
}

/** The text of a file, or of standard input for `-`. It is UTF-8, unless a byte order mark says that it is UTF-16. */
export async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      size += chunk.length
      if (size > MOST_MEBIBYTES * 2 ** 20) throw new Error(`it is larger than ${MOST_MEBIBYTES} MiB`)
      chunks.push(chunk)
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    throw new ActgateError('invalid_request', `Cannot read ${file}: ${CAUSES[code ?? ''] ?? message}.`)
  }
  return legacyHookDecode(Buffer.concat(chunks))
}

export async function* readLines(file: string): AsyncGenerator<string> {
  const lines = (await readText(file)).split(/\r\n|\r|\n/)
  yield* lines.at(-1) === '' ? lines.slice(0, -1) : lines
}
