// In `npm test > /tmp/log`, the command itself names a file in the temporary folder, and the agent expects to find it
// there. Such paths are copied out of the sandbox. What a program writes there on its own is thrown away.
import { constants, copyFileSync, mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { realPath } from '../connection/checkout'
import { fingerprint, statusOf } from '../work-tree/state/files'
import { isRemoval, namesIn } from './changes'
import { isWithin, type Job } from './job'
import type { Layer } from './layout'

export class OutputKeeper {
  private readonly copied = new Map<string, string>()

  constructor(
    private readonly job: Job,
    private readonly layers: readonly Layer[],
  ) {}

  /** While the command runs, so that the log of one in the background can be read. It could swap a link meanwhile. */
  copyFiles(): void {
    for (const { path } of this.job.keep) {
      const source = this.sourceOf(path)
      if (source && realPath(source) === source && statusOf(source)?.isFile()) this.copy(source, path)
    }
  }

  /** After the command and all its children have ended. */
  copyAll(): void {
    for (const { path, removes } of this.job.keep) {
      const source = this.sourceOf(path)
      const status = source && statusOf(source)
      if (!source || !status || realPath(dirname(source)) !== dirname(source) || !this.isSafe(path)) continue
      // A folder that was removed and made again hides all that it held.
      if (removes && status.isDirectory()) this.remove(path)
      this.copy(source, path)
    }
  }

  private sourceOf(path: string): string | undefined {
    const layer = this.layers.findLast(({ folder }) => isWithin(path, folder))
    return layer && join(layer.upper, relative(layer.folder, path))
  }

  /** Whether the path lies in a temporary folder, with no link on the way to it, and holds nothing that matters. */
  private isSafe(path: string): boolean {
    const { temporaryFolders, root, home, scratch, hidden } = this.job
    let existing = dirname(path)
    while (!statusOf(existing)) existing = dirname(existing)
    return (
      realPath(existing) === existing &&
      temporaryFolders.some((folder) => path !== folder && isWithin(path, folder)) &&
      [root, home, scratch, ...hidden].every((kept) => !isWithin(kept, path)) &&
      [root, scratch, ...hidden].every((kept) => !isWithin(path, kept))
    )
  }

  private remove(path: string): void {
    rmSync(path, { recursive: true, force: true })
    for (const known of this.copied.keys()) if (isWithin(known, path)) this.copied.delete(known)
  }

  private copy(source: string, path: string): void {
    const status = statusOf(source)
    if (!status || !this.isSafe(path) || this.copied.get(path) === fingerprint(status)) return
    if (status.isDirectory()) {
      if (!statusOf(path)?.isDirectory()) this.remove(path)
      mkdirSync(path, { recursive: true })
      for (const name of namesIn(source)) this.copy(join(source, name), join(path, name))
      return
    }
    // The old name goes first, so that nothing is written through a link or into another name of the same file.
    if (isRemoval(status) || status.isFile() || status.isSymbolicLink()) this.remove(path)
    mkdirSync(dirname(path), { recursive: true })
    if (status.isSymbolicLink()) symlinkSync(readlinkSync(source), path)
    else if (status.isFile()) copyFileSync(source, path, constants.COPYFILE_EXCL)
    this.copied.set(path, fingerprint(status))
  }
}
