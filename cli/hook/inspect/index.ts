import type { AnswerOf, RequestOf } from '@/lib/contracts/operations'
import type { GitFact, GitQuestion } from '@/lib/domain/tool-calls/git-facts'
import { stateFolder } from '../../connection/files'
import { madeByRun, noteNewPaths } from '../../work-tree/made'
import { fetchesOnlyRemoteRefs, inspectBranches, isHead } from './branches'
import { type Inspected, inspectPaths } from './facts'
import { withRealPaths } from './paths'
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
  // When git cannot answer, the gate decides as it does for a client that cannot look.
  for (const question of inspect_git) gitFacts.push(await askGit(question, inspected).catch(() => ({})))
  return {
    request: {
      ...request,
      file_facts: undefined,
      path_facts: facts,
      git_facts: gitFacts,
      own_folders: request.own_folders && withRealPaths(request.own_folders),
      temporary_folders: request.temporary_folders && withRealPaths(request.temporary_folders),
    },
    noteAllowed: () => noteNewPaths(stateFolder(), request.id, newIgnored),
  }
}

function askGit(question: GitQuestion, inspected: Inspected): Promise<GitFact> {
  const folder = resolveLinks(inspected.root, question.folder)
  switch (question.ask) {
    case 'branches':
      return inspectBranches(folder, question)
    case 'uncommitted':
      return inspectUncommitted(folder, question, inspected)
    case 'is_head':
      return isHead(folder, question)
    case 'fetch':
      return fetchesOnlyRemoteRefs(folder)
  }
}
