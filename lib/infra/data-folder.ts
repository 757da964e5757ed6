import { accessSync, constants, existsSync, mkdirSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { settings } from './settings'

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EEXIST: 'it is a file',
  ENOENT: 'no folder can be made there',
  ENOTDIR: 'a part of the path is a file',
}

/** Creates the data folder, readable by its owner alone, and returns its path. */
export function ensureDataFolder(): string {
  const folder = settings().dataFolder
  try {
    createFolder(folder)
    accessSync(folder, constants.W_OK | constants.X_OK)
  } catch (error) {
    throw unwritableDataFolder(error)
  }
  return folder
}

// Node's recursive mkdir never returns on a file system that answers every creation with ENOENT.
function createFolder(folder: string): void {
  const parent = dirname(folder)
  if (parent !== folder && !existsSync(parent)) createFolder(parent)
  try {
    mkdirSync(folder, { mode: 0o700 })
  } catch (error) {
    if (!existsSync(folder) || !statSync(folder).isDirectory()) throw error
  }
}

export function unwritableDataFolder(error: unknown): ActgateError {
  const { code, message } = error as NodeJS.ErrnoException
  const cause = CAUSES[code ?? ''] ?? message
  return new ActgateError(
    'unavailable',
    `Cannot write to the data folder ${settings().dataFolder}: ${cause}. Fix that, or set ACTGATE_DATA to another folder.`,
  )
}
