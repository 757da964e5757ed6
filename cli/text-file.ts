import { createReadStream } from 'node:fs'
import { ActgateError } from '@/lib/domain/errors'

/** Well above any event, and below what a string can hold. */
const LONGEST_LINE = 256 * 1024 * 1024
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission denied',
}

/** The lines of a file, or of standard input for `-`: UTF-8 or UTF-16, with any line ending. */
export async function* readLines(file: string): AsyncGenerator<string> {
  let unfinished = ''
  let endedInReturn = false
  for await (const piece of readPieces(file)) {
    if (piece === '') continue
    const lines = piece.slice(endedInReturn && piece.startsWith('\n') ? 1 : 0).split(/\r\n|\r|\n/)
    endedInReturn = piece.endsWith('\r')
    lines[0] = unfinished + lines[0]
    unfinished = lines.pop() ?? ''
    if (unfinished.length > LONGEST_LINE) {
      throw new ActgateError('too_large', `${file} has a line of more than 256 MiB.`)
    }
    yield* lines
  }
  if (unfinished !== '') yield unfinished
}

export async function readText(file: string): Promise<string> {
  const lines: string[] = []
  for await (const line of readLines(file)) lines.push(line)
  return lines.join('\n')
}

async function* readPieces(file: string): AsyncGenerator<string> {
  let decoder: TextDecoder | null = null
  let start = Buffer.alloc(0)
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      if (decoder) {
        yield decoder.decode(chunk, { stream: true })
        continue
      }
      start = Buffer.concat([start, chunk])
      if (start.length < 2) continue
      decoder = new TextDecoder(encodingOf(start))
      yield decoder.decode(start, { stream: true })
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    throw new ActgateError('invalid_request', `Cannot read ${file}: ${CAUSES[code ?? ''] ?? message}.`)
  }
  yield decoder ? decoder.decode() : start.toString()
}

/** These files start with a byte order mark or an ASCII character, so two bytes tell. The decoder drops the mark. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be'
  return 'utf-8'
}
