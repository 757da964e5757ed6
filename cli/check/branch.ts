import { gitLines } from '../work-tree/git/run'

/** Where CI systems name the branch when they check out a bare commit. A pull request's source comes first. */
const BRANCH_VARIABLES = [
  'GITHUB_HEAD_REF',
  'CI_MERGE_REQUEST_SOURCE_BRANCH_NAME',
  'SYSTEM_PULLREQUEST_SOURCEBRANCH',
  'CHANGE_BRANCH',
  'DRONE_SOURCE_BRANCH',
  'TRAVIS_PULL_REQUEST_BRANCH',
  'GITHUB_REF',
  'GITHUB_REF_NAME',
  'CI_COMMIT_BRANCH',
  'CI_COMMIT_REF_NAME',
  'BUILD_SOURCEBRANCH',
  'BITBUCKET_BRANCH',
  'BUILDKITE_BRANCH',
  'CIRCLE_BRANCH',
  'TRAVIS_BRANCH',
  'BRANCH_NAME',
]

/** `refs/heads/x`, `refs/remotes/origin/x` and `x` all name the branch `x`. */
export function branchName(ref: string): string {
  return ref.trim().replace(/^refs\/(?:heads|remotes\/[^/]+)\//, '')
}

/** The branch that is checked out, else the one that CI names, else the only one at this commit. */
export async function findBranch(root: string): Promise<string | null> {
  const [current] = await gitLines(root, ['symbolic-ref', '--quiet', 'HEAD'])
  if (current) return branchName(current)
  const named = BRANCH_VARIABLES.map((variable) => branchName(process.env[variable] ?? ''))
  const fromEnvironment = named.find((name) => name !== '' && !name.startsWith('refs/'))
  if (fromEnvironment) return fromEnvironment

  const places = ['refs/heads', 'refs/remotes']
  const refs = await gitLines(root, ['for-each-ref', '--points-at=HEAD', '--format=%(refname)', ...places])
  const [only, another] = new Set(refs.map(branchName).filter((name) => name !== 'HEAD'))
  return another === undefined ? (only ?? null) : null
}
