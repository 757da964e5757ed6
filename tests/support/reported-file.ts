import { createHash } from 'node:crypto'
import { addFilePatch } from './plans'

/** A new file of one line, as a client reports it from a work tree. */
export function reportedFile(path: string, line: string) {
  const new_blob = createHash('sha1')
    .update(`blob ${Buffer.byteLength(line) + 1}\0${line}\n`)
    .digest('hex')
  return { path, new_blob, new_mode: '100644', additions: 1, patch: addFilePatch(path, line) }
}
