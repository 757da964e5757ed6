import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { CLIENT_FILES } from '@/clients'
import { HOOK_CONFIGURATION } from '@/lib/domain/paths/protected'
import type { Content } from './content'
import { blobId, LARGEST_KEPT_BYTES, readContent } from './git/objects'
import { tryGit } from './git/run'
import type { Checkout } from './state/checkout'
import { fingerprint, statusOf } from './state/files'

/** What `git push -u`, `git checkout -b`, `git submodule init`, Git LFS and `gh` note down as they work. */
const BOOKKEEPING = [
  /^branch\.(?!.*\.mergeoptions$)/,
  /^submodule\..*\.(?:url|active)$/,
  /^remote\..*\.gh-resolved$/,
  /^lfs\.(?:repositoryformatversion|.*\.(?:access|locksverify))$/,
]
const UNWATCHED_NAME = /^node_modules$|\.sample$|^\.DS_Store$/

/** The files that decide which hooks run. They count even though git ignores them. */
export async function readConfiguration(checkout: Checkout): Promise<[string, Content][]> {
  const { root, gitFolder, commonFolder } = checkout
  const found: [string, Content][] = [
    ['.git/config', await gitSettings(root, join(commonFolder, 'config'))],
    ['.git/config.worktree', await gitSettings(root, join(gitFolder, 'config.worktree'))],
    ...filesBelow(join(commonFolder, 'hooks'), '.git/hooks'),
    ...HOOK_CONFIGURATION.flatMap((path) => filesBelow(join(root, path), path)),
  ]
  return found.filter(([, content]) => content !== null)
}

async function gitSettings(root: string, file: string): Promise<Content> {
  if (!statusOf(file)) return null
  const listed = await tryGit(root, ['config', '--file', file, '--list', '-z'])
  const settings = listed.stdout.toString().split('\0')
  const chosen = settings.filter((setting) => {
    const [name = ''] = setting.split('\n', 1)
    return !BOOKKEEPING.some((pattern) => pattern.test(name))
  })
  return `100644 ${blobId(Buffer.from(chosen.join('\0')))}`
}

function filesBelow(location: string, path: string): [string, Content][] {
  const status = statusOf(location)
  if (status?.isDirectory()) {
    const names = readdirSync(location).filter((name) => !UNWATCHED_NAME.test(name))
    return names.flatMap((name) => filesBelow(join(location, name), `${path}/${name}`))
  }
  if (!status || !(status.isFile() || status.isSymbolicLink())) return []
  const read = status.size <= LARGEST_KEPT_BYTES ? readContent(location, status) : null
  const bytes = read ?? Buffer.from(fingerprint(status))
  const meaningful = withoutApprovals(path, bytes)
  const fileMode = status.mode & 0o100 ? '100755' : '100644'
  const mode = status.isSymbolicLink() ? '120000' : fileMode
  return [[path, meaningful && `${mode} ${blobId(meaningful)}`]]
}

/** A client saves the person's "don't ask again" in the middle of the call that it asked about, so that is left out. */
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
