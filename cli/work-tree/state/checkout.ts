import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'
import { readLine } from '../../connection/checkout'
import { digest } from '../../connection/files'

/** A work tree, and the folder outside it where Actgate keeps what it knows of it. */
export interface Checkout {
  root: string
  /** Holds this work tree's index and HEAD. */
  gitFolder: string
  /** Holds the configuration, hooks and objects, which linked worktrees share. */
  commonFolder: string
  key: string
  folder: string
  /** Holds the content that is kept for all work trees. */
  store: string
  /** Of a submodule: its path in the outermost work tree, with a slash at the end. Empty otherwise. */
  prefix: string
  /** The key of the outermost work tree. */
  workTree: string
}

export function treeFolder(stateFolder: string, key: string): string {
  return resolve(stateFolder, 'work-trees', key)
}

export function storeFolder(stateFolder: string): string {
  return resolve(stateFolder, 'content')
}

/** Null when the folder is not the root of a work tree. */
export function findCheckout(stateFolder: string, folder: string): Checkout | null {
  if (!existsSync(join(folder, '.git'))) return null
  const marker = statSync(join(folder, '.git'))
  const root = realpathSync.native(folder)
  const gitFolder = marker.isDirectory() ? join(root, '.git') : followPointer(root, '.git')
  if (!existsSync(join(gitFolder, 'HEAD'))) return null
  const isLinked = existsSync(join(gitFolder, 'commondir'))
  const key = digest(root)
  return {
    root,
    gitFolder,
    commonFolder: isLinked ? followPointer(gitFolder, 'commondir') : gitFolder,
    key,
    folder: treeFolder(stateFolder, key),
    store: storeFolder(stateFolder),
    prefix: '',
    workTree: key,
  }
}

/** A work tree, followed by each of its submodules that is checked out, at any depth. */
export function withSubmodules(stateFolder: string, folder: string): Checkout[] {
  const top = findCheckout(stateFolder, folder)
  const checkouts = top ? [top] : []
  for (const { root, prefix, workTree } of checkouts) {
    const listed = readLine(join(root, '.gitmodules')).matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)
    for (const [, path = ''] of listed) {
      const inner = findCheckout(stateFolder, join(root, path))
      // Anyone can write a path into `.gitmodules`, so follow it only if it leads to a folder strictly inside this work tree.
      const isBelow = inner?.root === `${root}${sep}${path.replaceAll('/', sep)}`
      if (inner && isBelow) checkouts.push({ ...inner, prefix: `${prefix}${path}/`, workTree })
    }
  }
  return checkouts
}

function followPointer(folder: string, name: string): string {
  const text = readFileSync(join(folder, name), 'utf8')
  return resolve(folder, text.replace(/^gitdir: /, '').replace(/[\r\n]+$/, ''))
}
