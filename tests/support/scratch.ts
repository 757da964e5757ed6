import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

const folders: string[] = []

/** A folder that is removed when the tests end. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'actgate-test-')))
  folders.push(folder)
  return folder
}

/** Runs when the process exits. Vitest ends its workers abruptly, so there pass it to `afterAll`. */
export function removeScratchFolders() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
}
process.once('exit', removeScratchFolders)
