import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { blobOf, type Content } from '../content'
import type { Checkout } from '../state/checkout'
import { writeWhole } from '../state/files'
import { blobId, bothStores } from './objects'
import { tryGit } from './run'

/** Whether `result` is just what git makes of two edits to `base`. */
export async function isMergeOf(
  checkout: Checkout,
  result: Content,
  sides: readonly [ours: Content, base: Content, theirs: Content],
): Promise<boolean> {
  const { root } = checkout
  const folder = join(checkout.folder, 'merge')
  const blob = blobOf(result)
  if (blob === null || sides.includes(null)) return false
  try {
    const files: string[] = []
    for (const side of sides) {
      const read = await tryGit(root, ['cat-file', 'blob', blobOf(side) ?? ''], { env: bothStores(checkout) })
      if (read.status !== 0) return false
      const file = join(folder, String(files.length))
      writeWhole(file, read.stdout)
      files.push(file)
    }
    const merged = await tryGit(root, ['merge-file', '--stdout', ...files])
    return merged.status === 0 && blobId(merged.stdout, blob.length === 64 ? 'sha256' : 'sha1') === blob
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
