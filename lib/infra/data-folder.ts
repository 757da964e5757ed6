import { accessSync, constants, mkdirSync } from 'node:fs'
import { ActgateError } from '@/lib/domain/errors'
import { settings } from './settings'

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EEXIST: 'it is a file',
  ENOTDIR: 'a part of the path is a file',
}

/** Creates the data folder, readable by its owner alone, and returns its path. */
export function ensureDataFolder(): string {
  const folder = settings().dataFolder
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    accessSync(folder, constants.W_OK | constants.X_OK)
  } catch (error) {
    throw unwritableDataFolder(error)
  }
  return folder
}

export function unwritableDataFolder(error: unknown): ActgateError {
  const { code, message } = error as NodeJS.ErrnoException
  const cause = CAUSES[code ?? ''] ?? message
  return new ActgateError(
    'unavailable',
    `Cannot write to the data folder ${settings().dataFolder}: ${cause}. Fix that, or set ACTGATE_DATA to another folder.`,
  )
}
