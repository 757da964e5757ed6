import type { FieldLimit } from '@/lib/contracts/operation'
import { ActgateError } from '@/lib/domain/errors'
import { LIMITS } from '@/lib/domain/limits'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { ANY_BODY, tooLarge } from '../validate'
import { type MakeRoom, withBodyRoom } from './body-slots'

/** Escaping every non-ASCII character, as many JSON writers do, makes a text up to three times as long. */
const ESCAPE_GROWTH = 3

const QUOTE = 0x22
const BACKSLASH = 0x5c
const [OPEN_BRACKET, CLOSE_BRACKET, OPEN_BRACE, CLOSE_BRACE] = Buffer.from('[]{}')

/**
 * Reads a JSON body, and keeps its room until `use` is done with it. It stops as soon as the body outgrows
 * the largest field that it may hold.
 */
export function withJsonBody<Result>(
  request: Request,
  userId: string,
  largestField: FieldLimit | undefined,
  use: (body: unknown) => Promise<Result>,
): Promise<Result> {
  return withBodyRoom(userId, (makeRoom) =>
    readBytes(request, largestField, makeRoom).then(parseJson).then(use),
  )
}

function parseJson(bytes: Buffer): unknown {
  checkNesting(bytes)
  let text: string
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'http.invalidUtf8'), { field: 'body' })
  }
  try {
    return text.trim() === '' ? {} : JSON.parse(text)
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error)
    throw new ActgateError('invalid_request', localize(ERROR_TEXT, 'http.invalidJson', { cause }), {
      field: 'body',
    })
  }
}

async function readBytes(
  request: Request,
  largestField: FieldLimit | undefined,
  makeRoom: MakeRoom,
): Promise<Buffer> {
  const limit = largestField ?? ANY_BODY
  const mostBytes = largestField ? largestField.bytes * ESCAPE_GROWTH + LIMITS.bodyBytes : LIMITS.bodyBytes
  const statedSize = Number(request.headers.get('content-length'))
  if (statedSize > mostBytes) {
    throw tooLarge(limit)
  }
  const reader = request.body?.getReader()
  const next = (): Promise<ReadableStreamReadResult<Uint8Array>> | undefined =>
    reader?.read().catch(refuseCutOff)
  const chunks: Uint8Array[] = []
  let size = 0
  for (let read = await next(); read && !read.done; read = await next()) {
    size += read.value.length
    if (size > mostBytes) {
      // Cancelling would destroy the socket before the answer is on it.
      throw tooLarge(limit)
    }
    chunks.push(read.value)
    await makeRoom(Math.max(size, statedSize))
  }
  return Buffer.concat(chunks, size)
}

function refuseCutOff(): never {
  const message = localize(ERROR_TEXT, 'http.cutOff')
  throw new ActgateError('invalid_request', message, { field: 'body' })
}

function checkNesting(bytes: Buffer): void {
  let depth = 0
  let inString = false
  for (let index = 0; index < bytes.length; index += 1) {
    const byte = bytes[index]
    if (inString) {
      index += byte === BACKSLASH ? 1 : 0
      inString = byte !== QUOTE
    } else if (byte === QUOTE) {
      inString = true
    } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      depth += 1
    } else if (byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
      depth -= 1
    }
    if (depth > LIMITS.nestingDepth) {
      const message = localize(ERROR_TEXT, 'http.tooDeep', { limit: LIMITS.nestingDepth })
      throw new ActgateError('too_large', message, { limit_depth: LIMITS.nestingDepth })
    }
  }
}
