import { ActgateError } from '@/lib/domain/errors'
import { openRepository, type Repository, readRef, runBranch } from './repository'
import { causeOf, tryGit } from './run'

export interface CommitLocation {
  /** How the run's branch stands to the commit. */
  state: 'current' | 'behind' | 'diverged' | 'missing'
  /** The ref that holds the commit, when the branch does not. */
  ref: string | null
}

/** Holds a run's commits while its branch cannot be moved. */
export function spareRefOf(runId: string): string {
  return `refs/actgate/runs/${runId}`
}

export async function locateCommit(
  repositoryPath: string,
  runId: string,
  commit: string,
): Promise<CommitLocation> {
  const repository = await openRepository(repositoryPath)
  const tip = await readRef(repository, `refs/heads/${runBranch(runId)}`)
  if (tip !== null && (await isAncestor(repository, commit, tip))) return { state: 'current', ref: null }
  const ref = (await readRef(repository, spareRefOf(runId))) === commit ? spareRefOf(runId) : null
  if (tip === null) return { state: 'missing', ref }
  return { state: (await isAncestor(repository, tip, commit)) ? 'behind' : 'diverged', ref }
}

export async function isAncestor(
  { gitDirectory }: Repository,
  older: string,
  newer: string,
): Promise<boolean> {
  const result = await tryGit(['merge-base', '--is-ancestor', older, newer], { gitDirectory })
  if (result.status === 0 || result.status === 1) return result.status === 0
  throw new ActgateError('unavailable', `Could not compare ${older} with ${newer}: ${causeOf(result)}`)
}
