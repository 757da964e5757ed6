import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'

/** One work tree of a repository. It is found by reading files, because starting git takes too long. */
export interface Checkout {
  root: string
  gitFolder: string
  /** The git folder that all linked worktrees share, which identifies the repository. */
  repository: string
}

export function realPath(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return resolve(path)
  }
}

/** The innermost work tree that holds the path, which need not exist. */
export function findCheckout(path: string): Checkout | null {
  for (let folder = realPath(path); ; folder = dirname(folder)) {
    const checkout = checkoutAt(folder)
    if (checkout || folder === dirname(folder)) return checkout
  }
}

/** The work tree that holds a path, followed by each work tree around it, such as a submodule's parent. */
export function* enclosingCheckouts(path: string): Generator<Checkout> {
  let checkout = findCheckout(path)
  while (checkout) {
    yield checkout
    const parent = dirname(checkout.root)
    checkout = parent === checkout.root ? null : findCheckout(parent)
  }
}

/** The work tree of this repository that holds the path. */
export function checkoutOf(repository: string, path: string): Checkout | null {
  for (const checkout of enclosingCheckouts(path)) {
    if (checkout.repository === repository) return checkout
  }
  return null
}

/** Null while HEAD is detached, as during a rebase. */
export function currentBranch(checkout: Checkout): string | null {
  const branch = /^ref: refs\/heads\/(.+)/.exec(readLine(join(checkout.gitFolder, 'HEAD')))?.[1]
  if (branch !== '.invalid') return branch ?? null
  // In the reftable format HEAD is a placeholder, and only git can read the real one.
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  const args = ['--git-dir', checkout.gitFolder, 'branch', '--show-current']
  return spawnSync('git', args, { encoding: 'utf8' }).stdout?.trim() || null
}

function checkoutAt(root: string): Checkout | null {
  const marker = join(root, '.git')
  if (!existsSync(marker)) return null
  if (statSync(marker).isDirectory()) {
    const gitFolder = realPath(marker)
    // A sandbox may leave an empty .git folder behind.
    return existsSync(join(gitFolder, 'HEAD')) ? { root, gitFolder, repository: gitFolder } : null
  }
  const pointer = /^gitdir: (.+)/.exec(readLine(marker))?.[1]
  if (pointer === undefined) return null
  const gitFolder = realPath(resolve(root, pointer))
  const repository = realPath(resolve(gitFolder, readLine(join(gitFolder, 'commondir'))))
  return { root, gitFolder, repository }
}

/** The trimmed text of a small file. It is empty for a file that cannot be read. */
export function readLine(path: string): string {
  try {
    return readFileSync(path, 'utf8').trim()
  } catch {
    return ''
  }
}
