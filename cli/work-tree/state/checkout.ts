import { createHash } from 'node:crypto'
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'

/** A work tree, and the folder outside it where Actgate keeps what it knows of it. */
export interface Checkout {
  root: string
  /** Holds this work tree's index and HEAD. */
  gitFolder: string
  /** Holds the configuration, hooks and objects, which linked worktrees share. */
  commonFolder: string
  key: string
  folder: string
}

/** Null when the folder is not the root of a work tree. */
export function findCheckout(stateFolder: string, folder: string): Checkout | null {
  const marker = statSync(join(folder, '.git'), { throwIfNoEntry: false })
  if (!marker) return null
  const root = realpathSync.native(folder)
  const gitFolder = marker.isDirectory() ? join(root, '.git') : followPointer(root, '.git')
  if (!existsSync(join(gitFolder, 'HEAD'))) return null
  const isLinked = existsSync(join(gitFolder, 'commondir'))
  const key = createHash('sha256').update(root).digest('hex').slice(0, 32)
  return {
    root,
    gitFolder,
    commonFolder: isLinked ? followPointer(gitFolder, 'commondir') : gitFolder,
    key,
    folder: resolve(stateFolder, 'work-trees', key),
  }
}

function followPointer(folder: string, name: string): string {
  const text = readFileSync(join(folder, name), 'utf8')
  return resolve(folder, text.replace(/^gitdir: /, '').replace(/[\r\n]+$/, ''))
}
