import type { ExecutorBranch } from '@/lib/contracts/resources/result'
import { database } from '@/lib/infra/database/client'
import { locateCommit } from '@/lib/infra/git/branch-state'
import { runBranch } from '@/lib/infra/git/repository'
import { log } from '@/lib/infra/log'
import type { RunRecord } from '../runs/record'

/** Where the executor's commits are now. Null if it has made none. */
export async function executorBranch({
  id,
  headCommit: commit,
  project,
}: RunRecord): Promise<ExecutorBranch | null> {
  if (commit === null) return null
  const name = runBranch(id)
  const last = await database().change.findFirst({ where: { runId: id, commit }, orderBy: { seq: 'desc' } })
  const subject = last?.message?.split('\n', 1)[0] ?? null
  const { state, ref } = await locateCommit(project.repositoryPath ?? '', id, commit).catch(
    (error: unknown) => {
      log.warn({ err: error, run: id }, 'A branch could not be read')
      return { state: 'missing', ref: null } as const
    },
  )
  const rest = `git merge ${ref ?? commit}`
  const commands = {
    current: `git merge ${name}`,
    diverged: `git merge ${name} && ${rest}`,
    behind: rest,
    missing: rest,
  }
  return {
    name,
    commit,
    subject,
    is_undo: last?.source === 'undo',
    state,
    ref,
    merge_command: commands[state],
  }
}
