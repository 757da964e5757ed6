import { readFileSync } from 'node:fs'
import { isWithin } from './job'

export interface Mount {
  path: string
  type: string
}

/** The file systems that are known to work below an overlay. */
const OVERLAYABLE =
  /^(ext[234]|xfs|btrfs|zfs|f2fs|bcachefs|tmpfs|overlay|squashfs|erofs|ecryptfs|nfs4?|9p|virtiofs)$/

/** The machine's mounts, as this process sees them. */
export class Mounts {
  private readonly mounts: Mount[]

  constructor(mountinfo = readFileSync('/proc/self/mountinfo', 'utf8')) {
    this.mounts = mountinfo.split('\n').flatMap((line) => {
      const path = line
        .split(' ')[4]
        ?.replace(/\\(\d{3})/g, (_all, octal) => String.fromCharCode(Number.parseInt(octal, 8)))
      return path ? { path, type: line.split(' - ')[1]?.split(' ')[0] ?? '' } : []
    })
  }

  below(folder: string): Mount[] {
    return this.mounts.filter(({ path }) => path !== folder && isWithin(path, folder))
  }

  typeAt(path: string): string {
    const holding = this.mounts.filter((mount) => isWithin(path, mount.path))
    return holding.sort((one, other) => one.path.length - other.path.length).at(-1)?.type ?? ''
  }

  canOverlay(path: string): boolean {
    return OVERLAYABLE.test(this.typeAt(path))
  }
}

/** The paths at which programs on this machine listen on a Unix socket. */
export function listeningSockets(): string[] {
  const lines = readFileSync('/proc/net/unix', 'utf8').split('\n')
  return [...new Set(lines.flatMap((line) => /^(?:\S+\s+){7}(\/.*)$/.exec(line)?.[1] ?? []))]
}
