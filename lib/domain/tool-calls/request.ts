import type { GateContext } from '../gate/gate'
import type { Policy } from '../policy'
import type { Attempt } from '../tape/events'
import type { ClassifiedCall } from './classify'
import type { GitFact } from './git-facts'
import type { HarmContext } from './harm'
import type { ClientFolders } from './places'
import type { PathFact } from './targets'

/** One tool call, with what its client has said about the machine that it runs on. */
export interface GateRequest {
  call: ClassifiedCall
  attempt: Omit<Attempt, 'paths'>
  /** The paths that the tool named, from the root or absolute. */
  namedPaths: readonly string[]
  places: ClientFolders
  pathFacts?: ReadonlyMap<string, PathFact> | undefined
  /** Facts about the call's files that the client sent without being asked. They do not say what git ignores. */
  fileFacts?: ReadonlyMap<string, PathFact> | undefined
  gitFacts?: readonly GitFact[] | undefined
  canInspect: boolean
  isWatched?: boolean
  /** The call is a shell command, and its client can run it in a sandbox. */
  canSandbox?: boolean
}

/** What the server knows of the run that makes the call. */
export interface RunFacts
  extends GateContext,
    Pick<HarmContext, 'branch' | 'drift' | 'othersWork' | 'watchedWork'> {
  policy: Policy
  /** The folders that hold open drift, and nothing that the run did not make. */
  driftFolders: ReadonlySet<string>
  /** The run has no plan and has not been refused before. */
  needsTemplate: boolean
  /** The request with which a person allowed this very call. */
  allowedRequestId: string | null
  /** The Act that has ended, and whose work may be shipped. */
  shippedActId?: string | null
  /** The run has had an Act, to which a follow-up can be added. */
  hasHadAct?: boolean
}

export function mayChangeFiles({ mode, act, now }: GateContext): boolean {
  return mode.allowsDiff && act !== null && act.expiresAt > now
}
