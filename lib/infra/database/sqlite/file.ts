import { closeSync, existsSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { unwritableDataFolder } from '../../data-folder'

export function sqliteFile(dataFolder: string): string {
  return join(dataFolder, 'actgate.db')
}

export function createPrivately(file: string): void {
  // Closing any descriptor of an open database would drop this process's locks on it.
  if (existsSync(file)) return
  try {
    closeSync(openSync(file, 'a', 0o600))
  } catch (error) {
    throw unwritableDataFolder(error)
  }
}
