// The file system that a sandboxed command sees, as arguments for bubblewrap.
//
// A read-only bind mount is not enough, because a Unix socket or a FIFO in it still reaches the program behind it. An
// overlay has inodes of its own, so through it they reach nothing. Every folder is therefore shown through an overlay:
// a writable one for the work tree, the home folder and the temporary folders, and a read-only one for the rest.
//
// The kernel refuses an overlay of a folder that has a mount below it. Such a folder is built anew from its entries:
// each subfolder is treated in the same way, files and links are carried over, and sockets and FIFOs are left out.
import {
  accessSync,
  chmodSync,
  constants,
  copyFileSync,
  type Dirent,
  mkdirSync,
  readdirSync,
  readlinkSync,
  symlinkSync,
} from 'node:fs'
import { join } from 'node:path'
import { realPath } from '../connection/checkout'
import { statusOf } from '../work-tree/state/files'
import { isWithin, type Job } from './job'
import { listeningSockets, Mounts } from './mounts'

/** A host folder that collects what the command writes in `folder`. */
export interface Layer {
  folder: string
  upper: string
  /** For a folder that was built from its entries: the files that were copied into `upper` beforehand. */
  copied?: string[]
}

export interface Layout {
  args: string[]
  layers: Layer[]
}

/**
 * Folders whose real content is not shown. The sandbox gets its own `/dev` and `/proc`. `/run` holds most of a machine's
 * sockets, and the folders of container engines can hold hundreds of mounts.
 */
const LEFT_EMPTY = /^\/(dev|proc|run|lost\+found|var\/lib\/(docker|containers|containerd|kubelet))$/
/** These folders hold installed files and no sockets, so a read-only bind mount is enough where an overlay is impossible. */
const SYSTEM_FOLDER = /^\/(usr|etc|sys|boot|snap|nix|s?bin|lib\w*)$/
/** Each mount takes about a millisecond. Entries beyond this many are not shown. */
const MOST_MOUNTS = 1000
const LARGEST_COPY_BYTES = 1024 * 1024

class LayoutBuilder {
  readonly args: string[] = []
  readonly layers: Layer[] = []
  private readonly mounts = new Mounts()
  private readonly bound: string[] = []
  private count = 0

  constructor(
    private readonly hasOverlays: boolean,
    private readonly layersFolder: string,
    /** Folders that `planLayout` mounts separately afterwards. `rebuild` only creates their mount points. */
    private readonly later: ReadonlySet<string>,
  ) {}

  show(folder: string, isWritable: boolean): void {
    const mounts = this.mounts.below(folder)
    if (this.mounts.typeAt(folder) === 'autofs') return
    if (this.hasOverlays && mounts.length === 0 && this.mounts.canOverlay(folder))
      this.overlay(folder, isWritable)
    else if (isWritable && (mounts.length > 0 || !this.hasOverlays)) this.rebuild(folder, true)
    else if (mounts.length > 0 && this.hasOverlays && !SYSTEM_FOLDER.test(folder)) this.rebuild(folder, false)
    else this.bind(folder)
  }

  rebuild(folder: string, isWritable: boolean): void {
    const layer = isWritable ? { ...this.newLayer(folder), copied: [] as string[] } : null
    if (layer) this.layers.push(layer)
    this.args.push(...(layer ? ['--bind', layer.upper, folder] : ['--dir', folder]))
    for (const entry of entriesOf(folder)) {
      const path = join(folder, entry.name)
      const status = statusOf(path)
      if (!status || this.count >= MOST_MOUNTS) continue
      if (status.isSymbolicLink()) {
        if (layer) symlinkSync(readlinkSync(path), join(layer.upper, entry.name))
        else this.args.push('--symlink', readlinkSync(path), path)
      } else if (status.isDirectory()) {
        if (LEFT_EMPTY.test(path) || this.later.has(path) || !isAllowed(path, constants.X_OK))
          this.args.push('--dir', path)
        else this.show(path, isWritable && this.hasOverlays)
      } else if (status.isFile() && isAllowed(path, constants.R_OK)) {
        if (layer && status.size <= LARGEST_COPY_BYTES) {
          copyFileSync(path, join(layer.upper, entry.name))
          layer.copied.push(entry.name)
        } else this.bind(path)
      }
    }
  }

  /** Mounts `/dev/null` over each socket and FIFO that the kernel lists in a bind-mounted folder, where no overlay blocks it. */
  coverSockets(): void {
    const isBound = (path: string): boolean => this.bound.some((folder) => isWithin(path, folder))
    const isCovered = (path: string): boolean => [...this.later].some((folder) => isWithin(path, folder))
    for (const path of [...listeningSockets(), ...this.mounts.below('/').map((mount) => mount.path)]) {
      const status = isBound(path) && !isCovered(path) ? statusOf(path) : null
      if (status?.isSocket() || status?.isFIFO()) this.args.push('--ro-bind', '/dev/null', realPath(path))
    }
  }

  private overlay(folder: string, isWritable: boolean): void {
    this.count += 1
    if (!isWritable) {
      this.args.push('--overlay-src', folder, '--tmp-overlay', folder, '--remount-ro', folder)
      return
    }
    const layer = this.newLayer(folder)
    mkdirSync(`${layer.upper}-work`)
    this.layers.push(layer)
    this.args.push('--overlay-src', folder, '--overlay', layer.upper, `${layer.upper}-work`, folder)
  }

  private bind(path: string): void {
    this.count += 1
    this.bound.push(path)
    this.args.push('--ro-bind-try', path, path)
  }

  private newLayer(folder: string): Layer {
    const upper = join(this.layersFolder, String(this.layers.length))
    mkdirSync(upper)
    chmodSync(upper, (statusOf(folder)?.mode ?? 0) | 0o700)
    return { folder, upper }
  }
}

function entriesOf(folder: string): Dirent[] {
  return isAllowed(folder, constants.R_OK) ? readdirSync(folder, { withFileTypes: true }) : []
}

function isAllowed(path: string, mode: number): boolean {
  try {
    accessSync(path, mode)
    return true
  } catch {
    return false
  }
}

/** Version managers and NixOS keep programs behind links in `/run`, and that folder is otherwise empty. */
function linksInRun(searchPath: string): string[] {
  const folders = [...searchPath.split(':'), '/run/current-system'].filter((folder) =>
    folder.startsWith('/run/'),
  )
  const outermost = folders.filter(
    (folder) => !folders.some((other) => other !== folder && isWithin(folder, other)),
  )
  return [...new Set(outermost)].flatMap((folder) => {
    const real = realPath(folder)
    return real.startsWith('/run/') ? [] : ['--symlink', real, folder]
  })
}

export function planLayout(job: Job, layersFolder: string, searchPath: string): Layout {
  const { root, repository, home, temporaryFolders, scratch } = job
  const hasOverlays = job.method.kind === 'overlay'
  const isFolder = (path: string): boolean => path !== '/' && statusOf(path)?.isDirectory() === true
  const project = [root, ...(repository && !isWithin(repository, root) ? [repository] : [])]
  const hidden = job.hidden.filter((folder) => isFolder(folder) && folder !== root)
  const folders = new Set([...project, home, ...temporaryFolders, scratch, ...hidden].filter(isFolder))

  const builder = new LayoutBuilder(hasOverlays, layersFolder, folders)
  builder.rebuild('/', false)
  builder.coverSockets()
  builder.args.push('--dev', '/dev', '--proc', '/proc', ...linksInRun(searchPath))
  // Outer folders come first, so that an inner one is mounted on top of them.
  for (const folder of [...folders].sort((one, other) => one.length - other.length)) {
    if (folder === scratch) builder.args.push('--bind', scratch, scratch)
    else if (hidden.includes(folder)) builder.args.push('--tmpfs', folder)
    else builder.show(folder, hasOverlays || temporaryFolders.includes(folder))
  }
  const hiddenFiles = job.hidden.filter((path) => statusOf(path)?.isFile())
  for (const file of hiddenFiles) builder.args.push('--ro-bind', '/dev/null', file)
  return { args: [...builder.args, '--remount-ro', '/'], layers: builder.layers }
}
