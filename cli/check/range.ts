import { resolve } from 'node:path'
import { ActgateError } from '@/lib/domain/errors'
import { git, gitLines } from '../work-tree/git/run'
import { branchName } from './branch'
import { type BranchFile, readBranchFiles } from './files'
import { MOST_COMMITS } from './history'

/** What HEAD changes since it left the base. */
export interface Range {
  base: string
  base_branch: string | null
  head: string
  trailer_runs: string[]
  commits: string[]
  base_since: number | null
  files: BranchFile[]
}

const SHALLOW_ADVICE =
  'This is a shallow clone, which lacks the history to compare. Fetch all of it: `fetch-depth: 0` on ' +
  'actions/checkout, `GIT_DEPTH: 0` on GitLab, or `git fetch --unshallow`.'

function invalid(message: string): ActgateError {
  return new ActgateError('invalid_request', message)
}

export async function readRange(anyFolder: string, baseRef: string): Promise<Range> {
  const answers = await git(anyFolder, ['rev-parse', '--is-shallow-repository', '--show-cdup'])
  const [shallow, wayToRoot = ''] = answers.split('\n')
  const isShallow = shallow === 'true'
  const folder = resolve(anyFolder, wayToRoot)
  const head = await commitOf(folder, 'HEAD')
  if (!head) throw invalid('HEAD has no commit yet, so there is nothing to check.')

  // CI often has only the remote's copy of the base branch.
  const ref = (await commitOf(folder, baseRef)) ? baseRef : `origin/${branchName(baseRef)}`
  const tip = await commitOf(folder, ref)
  if (!tip) {
    const advice = isShallow ? SHALLOW_ADVICE : 'Check the name, or fetch that branch first.'
    throw invalid(`--base: this repository has no commit ${JSON.stringify(baseRef)}. ${advice}`)
  }
  const [base] = await gitLines(folder, ['merge-base', tip, head])
  if (!base) throw invalid(`HEAD and ${ref} have no commit in common. ${isShallow ? SHALLOW_ADVICE : ''}`)

  const [fullName] = await gitLines(folder, ['rev-parse', '--verify', '--symbolic-full-name', ref])
  return {
    base,
    base_branch: fullName?.startsWith('refs/') ? branchName(fullName) : null,
    head,
    trailer_runs: await runsInMessages(folder, base, head),
    commits: await gitLines(folder, ['rev-list', `-n${MOST_COMMITS}`, `${base}..${head}`, '--']),
    ...(await readBranchFiles(folder, base, head)),
  }
}

async function commitOf(folder: string, ref: string): Promise<string | undefined> {
  const [commit] = await gitLines(folder, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`])
  return commit && /^[0-9a-f]+$/.test(commit) ? commit : undefined
}

/** A squash leaves the trailers of its commits indented, in the middle of its message. */
async function runsInMessages(folder: string, base: string, head: string): Promise<string[]> {
  const messages = await git(folder, ['log', '--format=%B', `${base}..${head}`, '--'])
  const ids = Array.from(messages.matchAll(/^[ \t]*Actgate-Run:[ \t]*(\w{1,200})/gim), ([, id = '']) => id)
  return [...new Set(ids)].slice(0, 1000)
}
