import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { unwritableDataFolder } from '../data-folder'
import { settings } from '../settings'

export const KEY_NAME = /^[\w-]+\.key$/

/** Each key's text, by the name of its file. */
export type Keys = Record<string, string>

function keysFolder(): string {
  return join(settings().dataFolder, 'keys')
}

export function readKeys(): Keys {
  const folder = keysFolder()
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => KEY_NAME.test(name)) : []
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]))
}

/**
 * Writes the keys to temporary files, runs `commit`, and then renames the files into place. So an unwritable keys folder stops
 * a restore before the database is committed. A replaced key is kept as `NAME.SUFFIX`.
 */
export async function replaceKeys(keys: Keys, suffix: string, commit: () => Promise<void>): Promise<void> {
  const present = readKeys()
  // Equal keys are left alone, because they may be mounted read-only.
  const changes = Object.entries(keys)
    .filter(([name, text]) => present[name]?.trim() !== text.trim())
    .map(([name, text]) => ({
      file: join(keysFolder(), name),
      draft: join(keysFolder(), randomUUID()),
      text,
    }))
  try {
    for (const { draft, text } of changes) writeDraft(draft, text)
    await commit()
    for (const { file, draft } of changes) {
      if (existsSync(file)) renameSync(file, `${file}.${suffix}`)
      renameSync(draft, file)
    }
  } finally {
    for (const { draft } of changes) if (existsSync(draft)) rmSync(draft)
  }
}

function writeDraft(draft: string, text: string): void {
  try {
    mkdirSync(keysFolder(), { recursive: true, mode: 0o700 })
    writeFileSync(draft, text, { mode: 0o600, flush: true })
  } catch (error) {
    throw unwritableDataFolder(error)
  }
}
