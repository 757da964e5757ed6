// What a command wrote, read from the overlays' upper folders.
import { readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs'
import { join, relative } from 'node:path'
import { buildOutputRoots } from '@/lib/domain/paths/disposable'
import { nulSeparated, tryGit } from '../work-tree/git/run'
import { statusOf } from '../work-tree/state/files'
import { isWithin } from './job'
import type { Layer } from './layout'

const MOST_ENTRIES = 5000
const LARGEST_COMPARED_BYTES = 4 * 1024 * 1024

/** An overlay marks a removed name with a character device. */
export function isRemoval(status: Stats): boolean {
  return status.isCharacterDevice()
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    return []
  }
}

/** The files of the project that would have changed, from its root. Git's own files and ignored ones are left out. */
export async function changedFiles(root: string, layers: readonly Layer[]): Promise<string[]> {
  const paths = layers.filter(({ folder }) => isWithin(folder, root)).flatMap((layer) => changesIn(layer))
  const changed = paths
    .map((path) => relative(root, path))
    .filter((path) => !path.split('/').includes('.git'))
  if (changed.length === 0) return []
  const input = nulSeparated(changed.map((path) => `./${path}`))
  const answer = await tryGit(root, ['check-ignore', '-z', '--stdin'], { input }).catch(() => null)
  const ignored = new Set(answer?.stdout.toString().split('\0'))
  // These bring their own .gitignore, which the real work tree does not have yet.
  const isNewCache = (path: string): boolean =>
    buildOutputRoots(path).some((folder) => /(^|\/)(__pycache__|\.\w+_cache)$/.test(folder))
  return changed.filter((path) => !ignored.has(`./${path}`) && !isNewCache(path)).sort()
}

function changesIn({ folder, upper, copied = [] }: Layer): string[] {
  const changed = copied.filter((name) => !statusOf(join(upper, name)))
  // Shallow paths come first, so that a large build folder cannot crowd out a source file.
  const pending = namesIn(upper)
  for (const path of pending) {
    const [after, before] = [statusOf(join(upper, path)), statusOf(join(folder, path))]
    if (!after) continue
    if (after.isDirectory()) {
      if (pending.length < MOST_ENTRIES && path !== '.git') {
        pending.push(...namesIn(join(upper, path)).map((name) => `${path}/${name}`))
      }
    } else if (!before || isRemoval(after) || !isSame(join(upper, path), after, join(folder, path), before)) {
      changed.push(path)
    }
  }
  return changed.map((path) => join(folder, path))
}

/** Opening a file for writing copies it to the upper folder, also when nothing in it changes. */
function isSame(path: string, status: Stats, original: string, originalStatus: Stats): boolean {
  if (status.size !== originalStatus.size || status.mode !== originalStatus.mode) return false
  if (status.isSymbolicLink()) return readlinkSync(path) === readlinkSync(original)
  if (!status.isFile() || status.size > LARGEST_COMPARED_BYTES) return false
  try {
    return readFileSync(path).equals(readFileSync(original))
  } catch {
    return false
  }
}
