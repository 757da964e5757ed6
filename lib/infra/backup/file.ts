import { randomUUID } from 'node:crypto'
import { createReadStream, createWriteStream } from 'node:fs'
import { open, rename, rm } from 'node:fs/promises'
import { pipeline } from 'node:stream/promises'
import { createGunzip, createGzip } from 'node:zlib'
import { z } from 'zod'
import { ActgateError } from '@/lib/domain/errors'
import type { TableRow } from '../database/tables'
import { KEY_NAME } from './keys'

const FORMAT = 'actgate-backup'
const HEADER_START = `{"format":"${FORMAT}"`
const CHUNK_CHARACTERS = 256 * 1024

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of the path is a file',
  EACCES: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
}

const headerSchema = z.object({
  created_at: z.string(),
  actgate_version: z.string(),
  /** The schema that the rows have. A migration has the same name on both databases. */
  migrations: z.array(z.string()).min(1),
  keys: z.record(z.string().regex(KEY_NAME), z.string()),
})
export type BackupHeader = z.infer<typeof headerSchema>

/** Gzipped JSON lines: the header, then one line a row. The file appears whole or not at all. */
export async function writeBackupFile(
  file: string,
  header: BackupHeader,
  rows: AsyncIterable<TableRow>,
): Promise<void> {
  async function* chunks(): AsyncGenerator<string> {
    let chunk = `${JSON.stringify({ format: FORMAT, ...header })}\n`
    for await (const row of rows) {
      chunk += `${JSON.stringify(row)}\n`
      if (chunk.length < CHUNK_CHARACTERS) continue
      yield chunk
      chunk = ''
    }
    yield chunk
  }

  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`
  try {
    await pipeline(chunks, createGzip(), createWriteStream(draft, { flags: 'wx', mode: 0o600 }))
    const handle = await open(draft, 'r+')
    await handle.sync().finally(() => handle.close())
    await rename(draft, file)
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {})
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? '']
    throw cause ? new ActgateError('unavailable', `Cannot write ${file}: ${cause}.`) : error
  }
}

/** Reads the whole file, because gzip's checksum comes last. */
export async function checkBackupFile(file: string): Promise<BackupHeader> {
  let header: BackupHeader | undefined
  for await (const line of readLines(file)) {
    header ??= headerSchema.safeParse(line).data
    if (!header) break
  }
  if (!header) throw notABackup(file)
  return header
}

export async function* backupRows(file: string): AsyncGenerator<TableRow> {
  const lines = readLines(file)
  await lines.next()
  yield* lines as AsyncGenerator<TableRow>
}

async function* readLines(file: string): AsyncGenerator<unknown> {
  const text = createGunzip().setEncoding('utf8')
  // A failure of the file also ends the loop below, which reports it.
  pipeline(createReadStream(file), text).catch(() => {})
  let unfinished = ''
  let isBackup = false
  try {
    for await (const piece of text as AsyncIterable<string>) {
      isBackup ||= piece.startsWith(HEADER_START)
      if (!isBackup) break
      const lines = piece.split('\n')
      lines[0] = unfinished + lines[0]
      unfinished = lines.pop() ?? ''
      for (const line of lines) yield JSON.parse(line)
    }
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? '']
    if (cause) throw new ActgateError('invalid_request', `Cannot read ${file}: ${cause}.`)
    throw isBackup ? damaged(file) : notABackup(file)
  }
  if (unfinished !== '') throw damaged(file)
}

function damaged(file: string): ActgateError {
  return new ActgateError(
    'invalid_request',
    `The backup ${file} is damaged or cut short. Nothing was changed.`,
  )
}

function notABackup(file: string): ActgateError {
  return new ActgateError(
    'invalid_request',
    `${file} is not a backup by \`actgate admin backup\`, or its start is damaged.`,
  )
}
