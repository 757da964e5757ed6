import { tmpdir } from 'node:os'
import type { AnswerOf, RequestOf } from '@/lib/contracts/operations'
import type { GitFact, GitQuestion } from '@/lib/domain/tool-calls/git-facts'
import { stateFolder } from '../../connection/files'
import { madeByRun, noteNewPaths } from '../../work-tree/made'
import { inspectBranches } from './branches'
import { type Inspected, inspectPaths, withRealPaths } from './facts'
import { resolveLinks } from './resolve'
import { inspectUncommitted } from './uncommitted'

type Request = RequestOf<'checkToolCall'> & { root: string }

export interface Inspection {
  /** The same request again, with the facts that the gate asked for. */
  request: Request
  /** To be called if the gate then allows the call. */
  noteAllowed(): void
}

/** Looks at what the gate has asked about. */
export async function inspect(
  request: Request,
  { inspect = [], inspect_git = [] }: AnswerOf<'checkToolCall'>,
  repository: string | null,
): Promise<Inspection> {
  const inspected = { root: request.root, repository, isMadeByRun: madeByRun(stateFolder(), request.id) }
  const { facts, newIgnored } = await inspectPaths(inspect, inspected)
  const gitFacts: GitFact[] = []
  for (const question of inspect_git) gitFacts.push(await askGit(question, inspected))
  return {
    request: {
      ...request,
      path_facts: facts,
      git_facts: gitFacts,
      own_folders: request.own_folders && withRealPaths(request.own_folders),
      temporary_folders: withRealPaths(process.platform === 'win32' ? [tmpdir()] : [tmpdir(), '/tmp']),
    },
    noteAllowed: () => noteNewPaths(stateFolder(), request.id, newIgnored),
  }
}

/** When git cannot answer, the gate decides as it does for a client that cannot look. */
function askGit(question: GitQuestion, inspected: Inspected): Promise<GitFact> {
  const folder = resolveLinks(inspected.root, question.folder)
  const answer =
    question.ask === 'branches'
      ? inspectBranches(folder, question)
      : inspectUncommitted(folder, question, inspected)
  return answer.catch(() => ({}))
}
