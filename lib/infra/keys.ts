import { randomUUID } from 'node:crypto'
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { unwritableDataFolder } from './data-folder'
import { settings } from './settings'

/** The text of `keys/NAME` in the data folder, made on first use. Two processes get the same one. */
export function readOrCreateKey(name: string, create: () => string): string {
  const file = join(/* turbopackIgnore: true */ settings().dataFolder, 'keys', name)
  if (!existsSync(/* turbopackIgnore: true */ file)) writeOnce(file, create())
  const key = readFileSync(/* turbopackIgnore: true */ file, 'utf8').trim()
  if (!key) throw new ActgateError('unavailable', `The key ${file} is empty. Restore it from a backup.`)
  return key
}

/** The text of each key whose name starts like this. */
export function readKeysNamed(start: string): string[] {
  const folder = join(/* turbopackIgnore: true */ settings().dataFolder, 'keys')
  const names = existsSync(/* turbopackIgnore: true */ folder)
    ? readdirSync(/* turbopackIgnore: true */ folder)
    : []
  return names.filter((name) => name.startsWith(start)).map((name) => readOrCreateKey(name, () => ''))
}

function writeOnce(file: string, text: string): void {
  const draft = `${file}.${randomUUID()}`
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    writeFileSync(draft, `${text.trim()}\n`, { mode: 0o600, flush: true })
    // A link appears whole or not at all, and never replaces another process's key.
    linkSync(draft, file)
  } catch (error) {
    if (!existsSync(/* turbopackIgnore: true */ file)) throw unwritableDataFolder(error)
  } finally {
    if (existsSync(/* turbopackIgnore: true */ draft)) rmSync(draft)
  }
}
