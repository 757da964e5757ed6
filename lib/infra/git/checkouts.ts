import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Repository } from './repository'
import { runGit } from './run'

const REBASED_BRANCH_FILES = ['rebase-merge/head-name', 'rebase-apply/head-name']

/** Whether any work tree has `ref` checked out, or is in the middle of rebasing it. */
export async function isCheckedOut(
  { gitDirectory, commonDirectory }: Repository,
  ref: string,
): Promise<boolean> {
  const listing = await runGit(['worktree', 'list', '--porcelain'], { gitDirectory })
  if (listing.toString().split('\n').includes(`branch ${ref}`)) return true

  const linked = await readdir(join(commonDirectory, 'worktrees')).catch(() => [])
  const folders = [commonDirectory, ...linked.map((name) => join(commonDirectory, 'worktrees', name))]
  const files = folders.flatMap((folder) =>
    REBASED_BRANCH_FILES.map((file) => join(/* turbopackIgnore: true */ folder, file)),
  )
  const rebased = await Promise.all(files.map((file) => readFile(file, 'utf8').catch(() => '')))
  return rebased.some((name) => name.trim() === ref)
}
