import { readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, relative, sep } from 'node:path'
import { CLIENT_FILES } from '@/clients'
import { HOOK_CONFIGURATION } from '@/lib/domain/paths/hook-configuration'
import { switchedOffFiles } from '../connection/hook-files'
import { MARKER } from '../connection/store'
import type { Content } from './content'
import type { Setting } from './git/settings'
import { modeOnDisk, readBytes } from './read-files'
import { isManagedHook, isRoutineSetting } from './routine-settings'
import type { Checkout } from './state/checkout'
import { fingerprint, statusOf } from './state/files'
import { blobId, LARGEST_KEPT_BYTES } from './state/store'

const UNWATCHED_NAME = /^node_modules$|\.sample$|^\.DS_Store$/

/** The files that decide which hooks run. They count even though git ignores them. */
export function readConfiguration(checkout: Checkout, settings: readonly Setting[]): [string, Content][] {
  const { root, commonFolder } = checkout
  const chosen = (wanted: string): Content => {
    const own = settings.filter((setting) => setting.scope === wanted && !isRoutineSetting(checkout, setting))
    return own.length === 0 ? null : `100644 ${blobId(Buffer.from(JSON.stringify(own)))}`
  }
  const found: [string, Content][] = [
    ['.git/config', chosen('local')],
    ['.git/config.worktree', chosen('worktree')],
    ...filesBelow(join(commonFolder, 'hooks'), '.git/hooks'),
    ...filesBelow(join(commonFolder, MARKER), `.git/${MARKER}`),
    ...HOOK_CONFIGURATION.flatMap((path) => filesBelow(join(root, path), path)),
    ...switchedOffFiles().map(asSwitchedOff),
  ]
  return found.filter(([, content]) => content !== null)
}

/**
 * Describes a user-level settings file from which Actgate's hooks were removed. It is reported under a path that starts with
 * `~/`, with placeholder content.
 */
function asSwitchedOff(location: string): [string, Content] {
  const names = relative(homedir(), location).split(sep)
  return [['~', ...names.filter((name) => name !== '..')].join('/'), `100644 ${blobId(Buffer.from('off'))}`]
}

function filesBelow(location: string, path: string): [string, Content][] {
  const status = statusOf(location)
  if (status?.isDirectory()) {
    const names = readdirSync(location).filter((name) => !UNWATCHED_NAME.test(name))
    return names.flatMap((name) => filesBelow(join(location, name), `${path}/${name}`))
  }
  if (!status || !(status.isFile() || status.isSymbolicLink())) return []
  const read = status.size <= LARGEST_KEPT_BYTES ? readBytes(location, status) : null
  const bytes = read ?? Buffer.from(fingerprint(status))
  if (path.startsWith('.git/hooks/') && isManagedHook(bytes)) return []
  const meaningful = withoutApprovals(path, bytes)
  return [[path, meaningful && `${modeOnDisk(status)} ${blobId(meaningful)}`]]
}

/**
 * Leaves out a settings file's saved approvals. When a person answers "don't ask again", the client writes that to the file
 * during the tool call, and the write must not count as the call's drift.
 */
function withoutApprovals(path: string, bytes: Buffer): Buffer | null {
  const key = CLIENT_FILES.find(({ approvals }) => approvals?.file === path)?.approvals?.key
  if (key === undefined) return bytes
  try {
    const settings = Object.entries(JSON.parse(bytes.toString())).filter(([name]) => name !== key)
    return settings.length === 0 ? null : Buffer.from(JSON.stringify(settings.sort(), sortKeys))
  } catch {
    return bytes
  }
}

function sortKeys(_name: string, value: unknown): unknown {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value)
  return isObject ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value
}
