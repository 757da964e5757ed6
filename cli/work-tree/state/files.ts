import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, type Stats, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'

/** Null when the file is missing or damaged. */
export function readJson<Value>(path: string): Value | null {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as Value
  } catch (error) {
    if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') return null
    throw error
  }
}

/** A reader sees the old file or the new one, never a part. */
export function writeWhole(path: string, data: string | Buffer): void {
  const draft = `${path}.${process.pid}.draft`
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
  try {
    writeFileSync(draft, data, { mode: 0o600 })
    renameSync(draft, path)
  } catch (error) {
    rmSync(draft, { force: true })
    throw error
  }
}

export function writeJson(path: string, value: unknown): void {
  writeWhole(path, JSON.stringify(value))
}

/** The path's `lstat`, or null on any error, such as when a parent folder has been replaced by a file. */
export function statusOf(path: string): Stats | null {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) ?? null
  } catch {
    return null
  }
}

export function fingerprint(status: Stats): string {
  return `${status.ino} ${status.size} ${status.mtimeMs} ${status.ctimeMs}`
}
