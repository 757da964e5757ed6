import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import {
  compileWithin,
  type GrantedPaths,
  grantOf,
  removedPaths,
  requestedPaths,
  withoutClosed,
} from '@/lib/domain/paths/closed'
import { addsToEarlierPlan } from '@/lib/domain/plan/progress'
import { revisionSummary } from '../plans/view'
import { grantedPaths, loadAct } from '../runs/record'
import type { RunWrite } from '../runs/verb'

/** The paths that a reviewer has named. Null stands for the usual ones. */
export interface NamedPaths {
  files: string[] | null
  except: string[] | null
}

/**
 * What an Act grants. By default that is what the revision asks for, or on resuming what the last Act granted. The last
 * Act's exceptions stay closed, unless the reviewer, an amendment or a follow-up names them.
 */
export async function pathsToGrant(
  { tx, run }: Pick<RunWrite, 'tx' | 'run'>,
  revision: RevisionSummary,
  named: NamedPaths,
): Promise<GrantedPaths> {
  const lastAct = await loadAct(tx, run.lastActId)
  const last = lastAct && grantedPaths(lastAct)
  const resumed = lastAct?.revision === revision.revision ? last : null
  const files = named.files ?? resumed?.files ?? requestedPaths(revision)
  if (named.except) return withoutClosed({ files, except: named.except })
  const closed = last?.except ?? []
  const isInsideClosed = compileWithin(closed)
  const reopened = new Set(named.files ?? (addsToEarlierPlan(revision) && !resumed ? revision.files : []))
  const kept = files.filter((entry) => !isInsideClosed(entry) || reopened.has(entry))
  return grantOf(kept, closed)
}

export async function pathsRemovedInReview({ tx, run }: RunWrite): Promise<string[]> {
  const acts = await tx.act.findMany({ where: { runId: run.id }, orderBy: { seq: 'asc' } })
  const revisions = await tx.planRevision.findMany({ where: { runId: run.id }, omit: { markdown: true } })
  return removedPaths(
    revisions.map(revisionSummary),
    acts.map((act) => ({ revision: act.revision, ...grantedPaths(act) })),
  )
}
