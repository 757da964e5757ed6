import {
  chmodSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { CLIENT_FILES } from '@/clients'
import { ActgateError } from '@/lib/domain/errors'
import { realPath } from '../../connection/checkout'

const BOM = '\uFEFF'

/** The folders that `connect` may have made for a client's settings. They go when their last file does. */
const REMOVABLE_FOLDERS = [...CLIENT_FILES.flatMap(({ folders }) => folders), 'plugins', 'hooks']

/** The file as it is, a BOM included. Null when there is none. */
export function readText(path: string): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path))
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    if (code === 'ENOENT') return null
    const cause = code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8' : message
    throw new ActgateError('invalid_request', `Cannot read ${path}: ${cause}.`)
  }
}

/** Keeps the file's mode, and a symlink to it, as dotfile managers make. Null removes the file. */
export function writeText(path: string, text: string | null): void {
  if (text === null) {
    rmSync(path, { force: true })
    removeEmptyFolders(dirname(path))
    return
  }
  const target = realPath(path)
  const mode = statSync(target, { throwIfNoEntry: false })?.mode ?? 0o600
  const draft = `${target}.${process.pid}.draft`
  mkdirSync(dirname(target), { recursive: true })
  writeFileSync(draft, text, { mode: 0o600 })
  chmodSync(draft, mode)
  renameSync(draft, target)
}

function removeEmptyFolders(folder: string): void {
  if (!REMOVABLE_FOLDERS.some((name) => folder.endsWith(join(sep, name)))) return
  try {
    rmdirSync(folder)
    removeEmptyFolders(dirname(folder))
  } catch {
    // It holds other files.
  }
}

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text
}

/** Runs an edit on the text after any BOM, and puts the BOM back. */
export function behindBom(text: string, edit: (body: string) => string): string {
  return (text.startsWith(BOM) ? BOM : '') + edit(withoutBom(text))
}

export function lineEnding(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n'
}

export function withLinesAdded(text: string, lines: readonly string[]): string {
  const eol = lineEnding(text)
  const whole = text === '' || text.endsWith('\n') ? text : text + eol
  return whole + lines.map((line) => line + eol).join('')
}

export type KeyPath = readonly (string | number)[]

export function valueAt(value: unknown, path: KeyPath): unknown {
  return path.reduce((parent, key) => (parent as Record<string, unknown> | null | undefined)?.[key], value)
}

export function listAt(value: unknown, path: KeyPath): unknown[] {
  const list = valueAt(value, path)
  return Array.isArray(list) ? list : []
}
