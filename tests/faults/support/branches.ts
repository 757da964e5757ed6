import { expect, vi } from 'vitest'
import type { Served } from './project'

/** The commits on each run's branch, oldest first, by run. */
export function commitsOnBranches({ repository }: Served): Map<string, string[]> {
  const parents = new Map(
    repository
      .git('rev-list', '--parents', '--branches', '^main')
      .split('\n')
      .map((line) => line.split(' ') as [string, string]),
  )
  const heads = repository.git(
    'for-each-ref',
    '--format=%(refname:lstrip=3) %(objectname)',
    'refs/heads/actgate',
  )
  return new Map(
    (heads === '' ? [] : heads.split('\n')).map((line) => {
      const [runId = '', head] = line.split(' ')
      const commits: string[] = []
      for (let commit = head; commit && parents.has(commit); commit = parents.get(commit))
        commits.unshift(commit)
      return [runId, commits]
    }),
  )
}

export async function commitsOnTape(served: Served, runId: string): Promise<string[]> {
  const events = await served.tapeOf(runId)
  return events.flatMap((event) => (event.event_type === 'diff_applied' ? event.details.commit : []))
}

/** A branch may trail its tape for a few seconds. Then it holds exactly the commits that the tape names. */
export async function expectBranchToFollowTape(served: Served, runId: string): Promise<string[]> {
  const recorded = await commitsOnTape(served, runId)
  await vi.waitFor(() => expect(commitsOnBranches(served).get(runId) ?? []).toEqual(recorded), {
    timeout: 60_000,
    interval: 250,
  })
  return recorded
}
