import { resolve } from 'node:path'
import type { Checkout } from '../state/checkout'
import { fingerprint, statusOf } from '../state/files'
import { git } from './run'

export interface Setting {
  scope: string
  name: string
  value: string
}

/** The git settings that affect a scan of the work tree. */
export interface GitTraits {
  algorithm: 'sha1' | 'sha256'
  /** Git takes the executable bit and symlinks from the disk, and not from its index. */
  trustsModes: boolean
  /** A filter other than Git LFS is set up, which may rewrite some content and leave other content alone. */
  hasOwnFilters: boolean
  isSparse: boolean
  cachesUntracked: boolean
  /** The value of `core.fsmonitor`, and the state of the program that it names. Null when there is none. */
  monitor: { value: string; program: string } | null
}

const FALSE = /^(?:false|no|off|0|)$/i
const TRUE = /^(?:true|yes|on|1)$/i

/** Every setting from the person's files, weakest first. */
export async function readSettings(root: string): Promise<Setting[]> {
  const listed = await git(root, ['config', '--list', '--show-scope', '-z'])
  const settings = Array.from(
    listed.matchAll(/(\w+)\0([^\n\0]*)(?:\n([^\0]*))?\0/g),
    ([, scope = '', name = '', value = 'true']) => ({ scope, name, value }),
  )
  return settings.filter(({ scope }) => scope !== 'command')
}

export function traitsOf({ root }: Checkout, settings: readonly Setting[]): GitTraits {
  const setting = (wanted: string): string | undefined =>
    settings.findLast(({ name }) => name === wanted)?.value
  const isOn = (name: string, usual: string): boolean => !FALSE.test(setting(name) ?? usual)
  const value = setting('core.fsmonitor') ?? ''
  const program = TRUE.test(value) || FALSE.test(value) ? null : statusOf(resolve(root, value))
  return {
    algorithm: setting('extensions.objectformat') === 'sha256' ? 'sha256' : 'sha1',
    trustsModes: isOn('core.filemode', 'true') && isOn('core.symlinks', 'true'),
    hasOwnFilters: settings.some(({ name }) => /^filter\.(?!lfs\.)/.test(name)),
    isSparse: isOn('core.sparsecheckout', 'false'),
    cachesUntracked: isOn('core.untrackedcache', 'true'),
    monitor: FALSE.test(value) ? null : { value, program: program ? fingerprint(program) : '' },
  }
}
