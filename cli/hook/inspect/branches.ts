import type { BranchQuestion, GitFact, HeadQuestion } from '@/lib/domain/tool-calls/git-facts'
import { gitLines, tryGit } from '../../work-tree/git/run'

const PUSH_SETTINGS = '^(push\\.default|remote\\..*\\.(push|mirror)|branch\\..*\\.merge)$'
const EVERY_BRANCH = '*'

function branchName(ref: string): string {
  return ref.replace(/^\+?(refs\/heads\/)?/, '')
}

/** The default branch of each remote, and the branches on which a push would land. */
export async function inspectBranches(folder: string, question: BranchQuestion): Promise<GitFact> {
  const [head, remoteHeads, settingLines] = await Promise.all([
    tryGit(folder, ['symbolic-ref', '--quiet', 'HEAD']),
    gitLines(folder, ['for-each-ref', '--format=%(symref:lstrip=3)', 'refs/remotes/*/HEAD']),
    gitLines(folder, ['config', '--get-regexp', PUSH_SETTINGS]),
  ])
  // The status is 1 while no branch is checked out, and higher when there is no repository.
  if (head.status > 1) return {}
  const current = branchName(head.stdout.toString().trim())
  const settings = settingLines.map((line) => line.split(' ', 2))
  const valuesOf = (matches: (name: string) => boolean): string[] =>
    settings.flatMap(([name = '', value = '']) => (matches(name) ? value : []))

  const mode = valuesOf((name) => name === 'push.default').at(-1)
  const refspecs = valuesOf((name) => /^remote\..*\.push$/.test(name)).map((refspec) => {
    const [source = '', destination = source] = refspec.split(':').map(branchName)
    return { source: source.replace(/^HEAD$/, current), destination: destination.replace(/^HEAD$/, current) }
  })
  const destinations = question.pushed.flatMap((name) => {
    const branch = name === 'HEAD' ? current : name
    const [upstream] = /^(upstream|tracking)$/.test(mode ?? '')
      ? valuesOf((key) => key === `branch.${branch}.merge`)
      : []
    const mapped = refspecs.filter(({ source }) => source === branch).map(({ destination }) => destination)
    return mapped.length > 0 ? mapped : [branchName(upstream ?? branch)]
  })
  if (question.uses_settings) {
    const isMirror = valuesOf((name) => name.endsWith('.mirror')).includes('true')
    if (isMirror || mode === 'matching') destinations.push(EVERY_BRANCH)
    destinations.push(...refspecs.map(({ destination }) => destination || EVERY_BRANCH))
  }
  return { default_branches: remoteHeads, destinations: destinations.filter(Boolean) }
}

export async function isHead(folder: string, { ref, is_branch, or_absent }: HeadQuestion): Promise<GitFact> {
  const commitOf = async (name: string): Promise<string | undefined> =>
    (await gitLines(folder, ['rev-parse', '--quiet', '--verify', '--end-of-options', `${name}^{commit}`]))[0]
  const [head, named] = await Promise.all([commitOf('HEAD'), commitOf(is_branch ? `refs/heads/${ref}` : ref)])
  return { holds: named === undefined ? or_absent === true : head === named }
}

export async function fetchesOnlyRemoteRefs(folder: string): Promise<GitFact> {
  const settings = await gitLines(folder, ['config', '--get-regexp', '^remote\\..*\\.fetch$'])
  return {
    holds: !settings.some((line) => /:(refs\/(heads\/|\*)|(?!refs\/))/.test(line.split(' ')[1] ?? '')),
  }
}
