import { join } from 'node:path'
import type { Content, PathChange } from './content'
import { nulSeparated, tryGit } from './git/run'
import { differences } from './git/trees'
import { dirtyByPath } from './snapshot'
import type { Snapshot } from './snapshot-types'
import type { Checkout } from './state/checkout'
import { statusOf } from './state/files'

/** Every file whose content differs between two snapshots, whether or not it was committed meanwhile. */
export async function changedFiles(
  checkout: Checkout,
  before: Snapshot,
  after: Snapshot,
): Promise<PathChange[]> {
  const committed = await differences(checkout.root, before.head, after.head)
  const earlier = dirtyByPath(before)
  const later = dirtyByPath(after)
  const changes: PathChange[] = []
  for (const path of new Set([...earlier.keys(), ...later.keys(), ...committed.keys()])) {
    const was = earlier.get(path)
    const is = later.get(path)
    const inBothHeads = (was ?? is)?.inHead ?? null
    const heads = committed.get(path) ?? { from: inBothHeads, to: inBothHeads }
    const from = was ? was.content : heads.from
    const to = is ? is.content : heads.to
    if (from !== to) changes.push({ path, from, to })
  }

  // A change to what git ignores makes files appear and vanish without anyone touching them.
  const rulesChanged = changes.some(({ path }) => /(?:^|\/)\.gitignore$/.test(path))
  return changes.filter(({ path, from, to }) => {
    const hasVanished = to === null && earlier.get(path)?.state === 'untracked'
    const hasAppeared = rulesChanged && from === null && later.get(path)?.state === 'untracked'
    const status = hasVanished || hasAppeared ? statusOf(join(checkout.root, path)) : null
    if (!status || status.isDirectory()) return true
    return hasAppeared && status.ctimeMs >= before.takenAt
  })
}

/** Changes to hook configuration in files that git does not see. `changedFiles` covers the files that git does see. */
export async function changedConfiguration(
  root: string,
  before: Snapshot,
  after: Snapshot,
): Promise<PathChange[]> {
  const earlier = new Map<string, Content>(before.configuration)
  const later = new Map<string, Content>(after.configuration)
  const changes = [...new Set([...earlier.keys(), ...later.keys()])]
    .map((path) => ({ path, from: earlier.get(path) ?? null, to: later.get(path) ?? null }))
    .filter(({ from, to }) => from !== to)
  const unseen: PathChange[] = []
  for (const change of changes) {
    if (/^(?:\.git|~)\//.test(change.path) || (await isUnseen(root, change.path))) unseen.push(change)
  }
  return unseen
}

/** Whether git overlooks a path. `check-ignore` exits with 1 only for a path that is neither ignored nor behind a symlink. */
async function isUnseen(root: string, path: string): Promise<boolean> {
  const answer = await tryGit(root, ['check-ignore', '-z', '--stdin'], { input: nulSeparated([path]) })
  return answer.status !== 1
}
