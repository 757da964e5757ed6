import { modeOf } from '@/lib/domain/modes'
import { mayShip } from '@/lib/domain/phase/after-act'
import { applyRules, type RuleMatches } from '@/lib/domain/rules/apply'
import type { ProposalContext } from '@/lib/domain/rules/propose'
import type { ClassifiedCall } from '@/lib/domain/tool-calls/classify'
import { pathsOfInterest } from '@/lib/domain/tool-calls/reach'
import type { GateRequest, RunFacts } from '@/lib/domain/tool-calls/request'
import type { Transaction } from '@/lib/infra/database/client'
import { gateContext, needsTemplate, type RunRecord } from '../runs/record'
import type { RunWrite } from '../runs/verb'
import { foldersWithDrift, openDrift } from '../work-tree/drift'
import { authorsOfUncommitted } from '../work-tree/others-work'

export function matchRules({ project, modeId, phase }: RunRecord, call: ClassifiedCall): RuleMatches {
  return applyRules(call, { rules: project.policy.rules, modeId, inAct: phase === 'act' })
}

export function proposalContext({ project, modeId, phase }: RunRecord): ProposalContext {
  return { rules: project.policy.rules, modeId, mayChangeFiles: phase === 'act' && modeOf(modeId).allowsDiff }
}

/** What deciding a call needs to know of its run. Most calls are reads, and for those nothing is loaded. */
export async function runFacts({ tx, run, now }: RunWrite, request: GateRequest): Promise<RunFacts> {
  const { policy, policyVersion } = run.project
  const known: RunFacts = {
    ...{ policy, policyVersion, now },
    runId: run.id,
    mode: modeOf(run.modeId),
    act: null,
    branch: run.branch,
    drift: new Map(),
    driftFolders: new Set(),
    othersWork: new Set(),
    needsTemplate: needsTemplate(run),
    allowedRequestId: null,
  }
  if (request.call.effect === 'read') return known
  const uncommitted = request.gitFacts?.flatMap((fact) => fact.files ?? []) ?? []
  return {
    ...known,
    shippedActId: run.phase === 'plan' && mayShip(run, policy, known.mode, now) ? run.lastActId : null,
    hasHadAct: run.verdict === 'approved',
    act: (await gateContext(tx, run, now)).act,
    ...(run.openDriftCount > 0 ? await driftFacts(tx, run, request) : {}),
    ...(await authorsOfUncommitted(tx, run, uncommitted)),
  }
}

async function driftFacts(
  reader: Transaction,
  run: RunRecord,
  request: GateRequest,
): Promise<Pick<RunFacts, 'drift' | 'driftFolders'>> {
  const { files, madeFolders } = pathsOfInterest(request)
  return {
    drift: new Map((await openDrift(reader, run, files)).map((file) => [file.path, file.old_blob])),
    driftFolders: new Set(await foldersWithDrift(reader, run.id, madeFolders)),
  }
}
