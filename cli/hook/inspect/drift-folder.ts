import { stateFolder } from '../../connection/files'
import { tryGit } from '../../work-tree/git/run'
import type { IsMadeByRun } from '../../work-tree/made'
import { findCheckout } from '../../work-tree/state/checkout'
import { watchTable } from '../../work-tree/state/watch-table'
import { valuableFiles } from './ignored'

/** A virtual environment with a few large packages has this many files. */
const MOST_ENTRIES = 200_000

/** Whether removing a folder with drift would lose nothing but what the run's own calls put there. */
export async function isMadeFolderWithDrift(
  root: string,
  path: string,
  isMadeByRun: IsMadeByRun,
): Promise<boolean> {
  const checkout = findCheckout(stateFolder(), root)
  if (!checkout || !watchTable(checkout).hasKeyStartingWith(`${path}/`)) return false
  const tracked = await tryGit(root, ['--literal-pathspecs', 'ls-files', '--', path])
  if (tracked.status !== 0 || tracked.stdout.length > 0) return false
  return valuableFiles(root, path, isMadeByRun, MOST_ENTRIES).next().done === true
}
