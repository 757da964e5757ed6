// The only code in Actgate that writes to a work tree.
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { isSecretFile } from '@/lib/domain/secrets/files'
import { type Content, modeOf } from '../work-tree/content'
import { readBytes } from '../work-tree/read-files'
import type { Checkout } from '../work-tree/state/checkout'
import { statusOf } from '../work-tree/state/files'

export interface Write {
  checkout: Checkout
  path: string
  from: Content
  to: Content
  bytes: Buffer | null
}

/**
 * Returns the reason why a path cannot be written, if something is in the way. Files in `handled` are part of the same undo,
 * so they do not count as obstacles.
 */
export function obstacleAt(
  { root }: Checkout,
  path: string,
  handled: ReadonlyMap<string, unknown>,
): string | undefined {
  const names = path.split('/')
  if (
    names.some(
      (name) => ['', '.', '..'].includes(name) || (process.platform === 'win32' && /[\\:]/.test(name)),
    )
  ) {
    return 'its name leads out of the work tree'
  }
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
    const status = statusOf(join(root, folder))
    // Through a link, the file would be read and written somewhere else.
    const isInTheWay = status?.isSymbolicLink() || (status && !status.isDirectory() && !handled.has(folder))
    if (isInTheWay) return `${folder} is no longer a folder`
  }
  if (!statusOf(join(root, path))?.isDirectory()) return undefined
  const inside = readdirSync(join(root, path), { recursive: true, encoding: 'utf8' }).map(
    (name) => `${path}/${name.replaceAll('\\', '/')}`,
  )
  const isOthers = (name: string): boolean => !handled.has(name) && !statusOf(join(root, name))?.isDirectory()
  return inside.some(isOthers) ? 'a folder with other files has taken its place' : undefined
}

/** Writes all of the files or, if one fails, puts back those that were written. */
export function writeFiles(writes: readonly Write[]): void {
  // Removals go first, since a file may take the place of a folder.
  const ordered = [...writes.filter(({ to }) => to === null), ...writes.filter(({ to }) => to !== null)]
  const done: Write[] = []
  try {
    for (const write of ordered) {
      const location = join(write.checkout.root, write.path)
      const status = statusOf(location)
      const bytes = status && !status.isDirectory() ? readBytes(location, status) : null
      writeFile(write)
      done.push({ ...write, from: write.to, to: write.from, bytes })
    }
  } catch (error) {
    for (const write of done.reverse()) writeFile(write)
    throw error
  }
}

function writeFile({ checkout: { root }, path, to, bytes }: Write): void {
  const location = join(root, path)
  if (to === null || bytes === null) {
    rmSync(location)
    removeEmptyFolders(root, dirname(path))
    return
  }
  const status = statusOf(location)
  mkdirSync(dirname(location), { recursive: true })
  const draft = join(dirname(location), `.actgate-undo-${process.pid}`)
  try {
    if (modeOf(to) === '120000') symlinkSync(bytes, draft)
    else {
      const isExecutable = modeOf(to) === '100755'
      writeFileSync(draft, bytes, {
        mode: (isExecutable ? 0o777 : 0o666) & (isSecretFile(path) ? 0o700 : 0o777),
        flag: 'wx',
      })
      // A file that only its owner could read stays so.
      const kept = status?.isFile() ? status.mode & 0o666 : undefined
      if (kept !== undefined) chmodSync(draft, isExecutable ? kept | ((kept & 0o444) >> 2) : kept)
    }
    if (status?.isDirectory()) removeEmptyTree(location)
    renameSync(draft, location)
  } finally {
    rmSync(draft, { force: true })
  }
}

/** Removes a tree of empty folders. If a file has appeared inside, this throws and leaves the file in place. */
function removeEmptyTree(location: string): void {
  for (const entry of readdirSync(location, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyTree(join(location, entry.name))
  }
  rmdirSync(location)
}

function removeEmptyFolders(root: string, innermost: string): void {
  try {
    for (
      let folder = innermost;
      folder !== '.' && join(root, folder) !== process.cwd();
      folder = dirname(folder)
    ) {
      rmdirSync(join(root, folder))
    }
  } catch {
    // The folder still holds something.
  }
}
