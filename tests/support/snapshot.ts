import { createHash } from 'node:crypto'
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'

/** The mode, the time of change and the content of all that is in these folders, `.git` included. */
export function snapshotOf(...folders: string[]): Record<string, string> {
  const entries = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
      const path = join(entry.parentPath, entry.name)
      const { mode, mtimeMs } = lstatSync(path)
      const content = entry.isSymbolicLink() ? readlinkSync(path) : entry.isFile() ? readFileSync(path) : ''
      return [path, `${mode} ${mtimeMs} ${createHash('sha256').update(content).digest('hex')}`]
    }),
  )
  return Object.fromEntries(entries)
}
