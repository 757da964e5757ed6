// Reads from git's log what a file held in the branch's commits, and what the base's commits did to it.
import type { RequestOf } from '@/lib/contracts/operations'
import { hashLine } from '@/lib/domain/changes/line-hashes'
import { splitLines } from '@/lib/domain/diff/lines'
import { isSecretFile } from '@/lib/domain/secrets/files'
import { tryGit } from '../work-tree/git/run'

export type BaseCommit = NonNullable<RequestOf<'checkBranch'>['files'][number]['base_commits']>[number]

export interface BaseHistory {
  commits: Map<string, BaseCommit[]>
  /** The time of the oldest commit, if there are older ones. */
  since: number | null
}

interface LoggedFile {
  time: number
  path: string
  blob: string | null
}

export const MOST_COMMITS = 1000
const MOST_COMMITS_FOR_RENAMES = 300
const MOST_LINES_OF_A_COMMIT = 2000
const MOST_LINES = 200_000

/** A partial clone fetches the content that it lacks. */
export const WITH_FETCHING = { GIT_NO_LAZY_FETCH: '0' }

const PLAIN = [
  '--no-renames',
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--no-relative',
  '--no-follow',
  '--root',
]

async function log(root: string, args: string[], range: string, paths: readonly string[]): Promise<string> {
  const named = paths.filter((path) => !/[\r\n]/.test(path))
  if (named.length === 0) return ''
  const input = [range, '--', ...named, ''].join('\n')
  const command = [
    '--literal-pathspecs',
    'log',
    `-n${MOST_COMMITS}`,
    '--date-order',
    '--full-history',
    '--no-merges',
    '--stdin',
  ]
  const { stdout } = await tryGit(root, [...command, ...PLAIN, ...args], { input, env: WITH_FETCHING })
  return stdout.toString('latin1')
}

/** Newest first. */
async function loggedFiles(root: string, range: string, paths: readonly string[]): Promise<LoggedFile[][]> {
  const output = await log(root, ['--raw', '--no-abbrev', '-z', '--format=%ct'], range, paths)
  const commits: LoggedFile[][] = []
  let time = 0
  for (const [, seconds, blob = '', path = ''] of output.matchAll(
    /(\d+)\0\n?|:\d+ \d+ \w+ (\w+) \w+\0([^\0]*)\0/gy,
  )) {
    if (seconds !== undefined) commits.push([])
    time = Number(seconds ?? time)
    const name = Buffer.from(path, 'latin1').toString()
    if (seconds === undefined)
      commits.at(-1)?.push({ time, path: name, blob: /^0+$/.test(blob) ? null : blob })
  }
  return commits
}

/** What each file held in the branch's commits, oldest first. */
export async function readVersions(
  root: string,
  range: string,
  paths: readonly string[],
): Promise<Map<string, (string | null)[]>> {
  const versions = new Map<string, (string | null)[]>()
  for (const { path, blob } of (await loggedFiles(root, range, paths)).flat().reverse()) {
    versions.set(path, [...(versions.get(path) ?? []), blob])
  }
  return versions
}

export async function readBaseHistory(
  root: string,
  base: string,
  paths: readonly string[],
): Promise<BaseHistory> {
  const logged = await loggedFiles(root, base, paths)
  const patches = await log(
    root,
    ['--patch', '--unified=0', '--full-index', '--format='],
    base,
    paths.filter((path) => !isSecretFile(path)),
  )
  const linesByBlob = new Map<string, BaseCommit['lines']>()
  let room = MOST_LINES
  for (const section of patches.split(/^diff --git /m)) {
    const [, blob] = /^index \w+\.\.(\w+)/m.exec(section) ?? []
    const body = splitLines(
      section.slice(section.indexOf('\n@@ ') + 1).replaceAll('\n\\ No newline at end of file\n', '\0\n'),
    )
    const signed = (sign: string): string[] => body.filter((line) => line.startsWith(sign))
    const [added, removed] = [signed('+'), signed('-')]
    const size = added.length + removed.length
    if (!blob || linesByBlob.has(blob) || size === 0 || size > Math.min(MOST_LINES_OF_A_COMMIT, room))
      continue
    room -= size
    const hashes = (lines: string[]): string =>
      lines.map((line) => hashLine(Buffer.from(line.slice(1).replace(/\0\n$/, ''), 'latin1'))).join('')
    linesByBlob.set(blob, { added: hashes(added), removed: hashes(removed) })
  }
  const commits = new Map<string, BaseCommit[]>()
  for (const { time, path, blob } of logged.flat()) {
    const ofPath = commits.get(path) ?? []
    ofPath.push({ time, blob, lines: linesByBlob.get(blob ?? '') })
    linesByBlob.delete(blob ?? '')
    commits.set(path, ofPath)
  }
  return { commits, since: logged.length < MOST_COMMITS ? null : (logged.at(-1)?.[0]?.time ?? null) }
}

/** Each renamed file's new path with its old one, in the output of a git command that lists renames only. */
async function renamesIn(root: string, args: string[]): Promise<[to: string, from: string][]> {
  const flags = ['-z', '--name-status', '--find-renames', '--diff-filter=R', '--no-relative']
  const { stdout } = await tryGit(root, [args[0] ?? '', ...flags, ...args.slice(1), '--'], {
    env: WITH_FETCHING,
  })
  return Array.from(stdout.toString().matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g), ([, from = '', to = '']) => [
    to,
    from,
  ])
}

export async function readRenames(root: string, base: string, head: string): Promise<Map<string, string>> {
  return new Map(await renamesIn(root, ['diff-tree', '-r', base, head]))
}

/** Gives the names that a file had before the base's last commits renamed it. A rebase carries work over from those. */
export async function readEarlierNames(root: string, base: string): Promise<(path: string) => string[]> {
  const { stdout } = await tryGit(root, [
    'rev-list',
    '--no-merges',
    `-n${MOST_COMMITS_FOR_RENAMES}`,
    base,
    '--',
  ])
  const commits = stdout.toString().split('\n').filter(Boolean)
  const renames = await renamesIn(root, ['log', '--format=', '--no-walk=unsorted', ...commits])
  return (path) => {
    const names = [path]
    for (const [to, from] of renames) if (to === names.at(-1)) names.push(from)
    return names.slice(1, 21)
  }
}
