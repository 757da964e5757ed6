// The descriptors are used directly, because setting up process.stdin and process.stdout takes milliseconds.
import { readSync, writeSync } from 'node:fs'
import { PATIENCE_MS } from './deadlines'

const CHUNK_BYTES = 65_536

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code
}

/** Standard input, cut off after `limit` bytes. The rest is read and dropped, so that the writer can finish. */
export async function readInput(limit: number): Promise<Buffer> {
  const deadline = Date.now() + PATIENCE_MS
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES)
  const chunks: Buffer[] = []
  for (let size = 0; ; ) {
    try {
      const length = readSync(0, buffer)
      if (length === 0) break
      size += length
      if (size <= limit) chunks.push(Buffer.from(buffer.subarray(0, length)))
    } catch (error) {
      // Windows reports the end of a pipe as an error.
      if (codeOf(error) === 'EOF') break
      if (codeOf(error) !== 'EAGAIN' || Date.now() > deadline) throw error
      await new Promise((resolve) => setTimeout(resolve, 1))
    }
  }
  return Buffer.concat(chunks)
}

export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text)
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written)
    } catch (error) {
      // Anything else means that nobody is listening any more.
      if (codeOf(error) !== 'EAGAIN') return
    }
  }
}
