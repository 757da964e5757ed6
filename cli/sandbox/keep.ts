// In `npm test > /tmp/log`, the command itself names a file in the temporary folder, and the agent expects to find it
// there. Such paths are copied out of the sandbox. What a program writes there on its own is thrown away.
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { findCheckout, realPath } from '../connection/checkout'
import { fingerprint, statusOf } from '../work-tree/state/files'
import { isRemoval, namesIn } from './changes'
import { isWithin, type Job } from './job'
import type { Layer } from './layout'

/** The start of a name in the temporary folder, as in `/tmp/log-$(date +%F)` and `"$TMPDIR"/log`. */
const TEMPORARY_NAME = String.raw`"?(?:/tmp|\$\{?TMPDIR(?::-/tmp)?\}?)"?/([\w.-]+)`
const REDIRECT = new RegExp(String.raw`(?:>|\btee(?: -a)? )\s*${TEMPORARY_NAME}`, 'g')
const ARGUMENT = new RegExp(String.raw`(?<=[\s=])${TEMPORARY_NAME}`, 'g')

export class OutputKeeper {
  private readonly copied = new Map<string, string>()

  constructor(
    private readonly job: Job,
    private readonly layers: readonly Layer[],
  ) {}

  /**
   * Copies output while the command runs, so that a background command's log can be read. Only regular files are copied,
   * because the running command could replace a folder with a symlink during the copy.
   */
  copyFiles(): void {
    for (const { path } of this.outputs()) {
      const source = this.sourceOf(path)
      if (source && realPath(source) === source && statusOf(source)?.isFile()) this.copy(source, path, false)
    }
  }

  /** Copies all output, including folders and symlinks. Call this only after the command and all its children have ended. */
  copyAll(): void {
    for (const { path, removes } of this.outputs()) {
      const source = this.sourceOf(path)
      if (source && realPath(dirname(source)) === dirname(source)) this.copy(source, path, removes)
    }
  }

  /** The discarded temporary files that the command named as arguments, as in `-o /tmp/a.out`. The agent will look for them. */
  dropped(): string[] {
    return this.madeAt(ARGUMENT).filter((path) => !statusOf(path))
  }

  private outputs(): Job['keep'] {
    const isNew = (path: string): boolean => this.copied.has(path) || !statusOf(path)
    return [
      ...this.job.keep,
      ...this.madeAt(REDIRECT)
        .filter(isNew)
        .map((path) => ({ path, removes: false })),
    ]
  }

  private madeAt(pattern: RegExp): string[] {
    const starts = [...this.job.command.matchAll(pattern)].map(([, start = '']) => start)
    if (starts.length === 0) return []
    return this.layers
      .filter(({ folder }) => this.job.temporaryFolders.includes(folder))
      .flatMap(({ folder, upper }) =>
        namesIn(upper)
          .filter((name) => starts.some((start) => name.startsWith(start)))
          .map((name) => join(folder, name)),
      )
  }

  private sourceOf(path: string): string | undefined {
    const layer = this.layers.findLast(({ folder }) => isWithin(path, folder))
    return layer && join(layer.upper, relative(layer.folder, path))
  }

  /** Whether the path lies in a temporary folder, with no link on the way to it, and holds nothing that matters. */
  private isSafe(path: string): boolean {
    const { temporaryFolders, root, repository, home, scratch, hidden } = this.job
    let existing = dirname(path)
    while (!statusOf(existing)) existing = dirname(existing)
    return (
      realPath(existing) === existing &&
      temporaryFolders.some((folder) => path !== folder && isWithin(path, folder)) &&
      [root, home, scratch, ...hidden].every((kept) => !isWithin(kept, path)) &&
      [root, scratch, ...hidden].every((kept) => !isWithin(path, kept)) &&
      findCheckout(path)?.repository !== repository
    )
  }

  /**
   * Copies one path out of the sandbox. A real folder is removed only if the command names it for removal, because only then
   * has the gate checked what the folder holds.
   */
  private copy(source: string, path: string, removesFolder: boolean): void {
    const [status, before] = [statusOf(source), statusOf(path)]
    if (!status || !this.isSafe(path) || this.copied.get(path) === fingerprint(status)) return
    if (status.isDirectory()) {
      if (!before?.isDirectory()) {
        rmSync(path, { force: true })
        mkdirSync(path, { recursive: true })
        chmodSync(path, status.mode | 0o700)
      }
      for (const name of namesIn(source)) this.copy(join(source, name), join(path, name), removesFolder)
      return
    }
    if (before?.isDirectory() && !removesFolder) return
    if (status.isFile() && before?.isFile() && this.copied.has(path)) refresh(source, path)
    else if (isRemoval(status) || status.isFile() || status.isSymbolicLink()) {
      // Remove the destination first, so that the copy cannot write through a symlink or a hard link into another file.
      rmSync(path, { recursive: true, force: true })
      mkdirSync(dirname(path), { recursive: true })
      if (status.isSymbolicLink()) symlinkSync(readlinkSync(source), path)
      else if (status.isFile()) copyFileSync(source, path, constants.COPYFILE_EXCL)
    }
    this.copied.set(path, fingerprint(status))
  }
}

/** Brings an earlier copy up to date in place, so that `tail -f` can follow it. */
function refresh(source: string, copy: string): void {
  const content = readFileSync(source)
  const shrinks = content.length < (statusOf(copy)?.size ?? 0)
  const file = openSync(copy, constants.O_WRONLY | constants.O_NOFOLLOW | (shrinks ? constants.O_TRUNC : 0))
  try {
    writeFileSync(file, content)
  } finally {
    closeSync(file)
  }
}
