import { copyFileSync, existsSync, rmSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { type Conflict, type Content, contentOf } from '../content'
import type { Checkout } from '../state/checkout'
import { fingerprint, readJson, writeJson } from '../state/files'
import { git, nulSeparated, tryGit } from './run'
import type { GitTraits } from './settings'

export interface StatusEntry {
  path: string
  inHead: Content
  inIndex: Content
  state: 'staged' | 'deleted' | 'edited' | 'untracked' | 'conflicted'
  conflict?: Conflict | undefined
}

export interface Status {
  head: string | null
  branch: string | null
  entries: StatusEntry[]
}

const FLAGS = [
  ...['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'],
  ...['--untracked-files=all', '--ignore-submodules=dirty'],
]

/** Every path that may differ from HEAD. */
export async function readStatus(checkout: Checkout, traits: GitTraits): Promise<Status> {
  const env = { GIT_INDEX_FILE: await copyOfIndex(checkout, traits), GIT_OPTIONAL_LOCKS: '1' }
  const settings = [
    // Git uses its cache of untracked files only for the kind of listing that the settings name.
    ...[`core.untrackedCache=${traits.cachesUntracked}`, 'status.showUntrackedFiles=all'],
    `core.fsmonitor=${traits.monitor?.value ?? false}`,
  ]
  const records = (await git(checkout.root, ['status', ...FLAGS], { env, settings })).split('\0')
  const header = (name: string): string | undefined =>
    records.find((record) => record.startsWith(`# branch.${name} `))?.split(' ')[2]
  const entries = new Map<string, StatusEntry>()
  for (const record of records) {
    const entry = readEntry(record)
    // A file that was taken out of the index is listed twice: deleted, then untracked.
    if (entry) entries.set(entry.path, { ...entry, inHead: entries.get(entry.path)?.inHead ?? entry.inHead })
  }
  return {
    head: header('oid') === '(initial)' ? null : (header('oid') ?? null),
    branch: header('head') === '(detached)' ? null : (header('head') ?? null),
    entries: [...entries.values()],
  }
}

function readEntry(record: string): StatusEntry | null {
  const fields = record.split(' ')
  switch (fields[0]) {
    case '1': {
      const [, letters = '', , headMode, indexMode, , headBlob, indexBlob, ...path] = fields
      const states: Record<string, StatusEntry['state']> = { '.': 'staged', D: 'deleted' }
      return {
        path: path.join(' '),
        inHead: contentOf(headMode, headBlob),
        inIndex: contentOf(indexMode, indexBlob),
        state: states[letters.charAt(1)] ?? 'edited',
      }
    }
    case 'u': {
      const ours = contentOf(fields[4], fields[8])
      const conflict: Conflict = [contentOf(fields[3], fields[7]), ours, contentOf(fields[5], fields[9])]
      return { path: fields.slice(10).join(' '), inHead: ours, inIndex: ours, state: 'conflicted', conflict }
    }
    case '?':
      // A folder is listed only when it is another repository.
      return record.endsWith('/')
        ? null
        : { path: record.slice(2), inHead: null, inIndex: null, state: 'untracked' }
    default:
      return null
  }
}

/**
 * Returns the path of a private copy of the index. `git status` stays fast by recording in the index which files are
 * unchanged. With a copy it can do so without ever writing or locking the user's index.
 */
async function copyOfIndex({ root, gitFolder, folder }: Checkout, { isSparse }: GitTraits): Promise<string> {
  const original = join(gitFolder, 'index')
  const copy = join(folder, 'index')
  const stamp = join(folder, 'index.json')
  const status = statSync(original, { throwIfNoEntry: false })
  rmSync(`${copy}.lock`, { force: true })
  if (!status) {
    rmSync(copy, { force: true })
  } else if (!existsSync(copy) || readJson<string>(stamp) !== fingerprint(status)) {
    copyFileSync(original, copy)
    // Git rereads files that are as new as the index, so the copy must not look newer.
    utimesSync(copy, status.atime, Math.floor(status.mtimeMs / 1000))
    await clearHidingFlags(root, copy, isSparse)
    writeJson(stamp, fingerprint(status))
  }
  return copy
}

/**
 * `git update-index --assume-unchanged` and `--skip-worktree` hide a file's changes from `git status`. In a sparse checkout
 * the second flag marks the files that are not on the disk, and git clears it by itself when one appears.
 */
async function clearHidingFlags(root: string, index: string, isSparse: boolean): Promise<void> {
  const env = { GIT_INDEX_FILE: index }
  const listed = `\0${await git(root, ['ls-files', '-v', '-z', ...(isSparse ? ['--sparse'] : [])], { env })}`
  const flags = { '--no-assume-unchanged': /\0[a-z] ([^\0]+)/g, '--no-skip-worktree': /\0[Ss] ([^\0]+)/g }
  for (const [flag, pattern] of Object.entries(flags).slice(0, isSparse ? 1 : 2)) {
    const input = nulSeparated(Array.from(listed.matchAll(pattern), ([, path = '']) => path))
    if (input !== '') await tryGit(root, ['update-index', flag, '-z', '--stdin'], { env, input })
  }
}
