import { execFileSync } from 'node:child_process'
import { rmSync, statfsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { scratchFolder } from '../../support/scratch'

const MEBIBYTES = 24

export const NO_MOUNTS =
  process.env.ACTGATE_FAULTS_MOUNTS === 'private'
    ? null
    : 'this user cannot mount a file system with `unshare`'

export interface SmallDisk {
  path: string
  /** Takes all the room that is left, but for `spareBytes`. */
  fill(spareBytes?: number): void
  free(): void
}

/** A file system in memory, which lasts for one test. No real disk is ever filled. */
export function smallDisk(): SmallDisk {
  if (NO_MOUNTS) throw new Error(NO_MOUNTS)
  const path = scratchFolder()
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${MEBIBYTES}m`, 'tmpfs', path])
  onTestFinished(() => void execFileSync('umount', ['--lazy', path]))
  const ballast = join(path, 'ballast')
  const free = (): void => rmSync(ballast, { force: true })
  function fill(spareBytes = 0): void {
    free()
    const { bavail, bsize } = statfsSync(path)
    writeFileSync(ballast, Buffer.alloc(Math.min(bavail * bsize, MEBIBYTES * 2 ** 20) - spareBytes))
  }
  return { path, fill, free }
}
