import { TOOL_CALL_TEXT } from '@/lib/i18n/catalogs/tool-calls'
import { translate, translator } from '@/lib/i18n/translate'
import type { ErrorCode } from '../errors'
import { applyDiffOrRaise } from '../gate/gate'
import type { RuleMatches } from '../rules/apply'
import { maskSecrets } from '../secrets/mask'
import { undoArguments } from '../shell/self-approval'
import type { Effect } from '../shell/types'
import type { EventDraft, GateDecision, RunEventType } from '../tape/events'
import { isRecordedRefusal } from '../tape/refusal'
import { approvalReason, withNextStep } from './advice'
import { isUnreadableShell, makesNoDiff, SANDBOX_TOOL } from './classify'
import type { GitQuestion } from './git-facts'
import { namesOnlyOwnProjectFiles, writesOnlyOwnProjectFiles } from './own-files'
import { locate } from './places'
import { quoted } from './quoted'
import { firstHarm, inspectionOf, reachedBy, targetsOf, withNamesWanted, writesOnlyOwnFiles } from './reach'
import { type GateRequest, mayChangeFiles, type RunFacts } from './request'
import type { PathToInspect } from './targets'
import {
  changesNoFile,
  isKnownToWrite,
  type KeptPath,
  keptPaths,
  mayWriteWithoutAct,
  shippingCommands,
  withoutTemporaryWrites,
  writesOnlyTemporary,
} from './without-act'

export type Decision =
  | { decision: 'allow'; effect: Effect; event: EventDraft<RunEventType> }
  | { decision: 'deny'; code: ErrorCode; reason: string; event: EventDraft<RunEventType> }
  | { decision: 'sandbox'; keep: KeptPath[]; event: EventDraft<RunEventType> }
  | { decision: 'inspect'; inspect: PathToInspect[]; inspect_git?: GitQuestion[] }

type Check = (request: GateRequest, rules: RuleMatches, run: RunFacts) => Decision | null

/** The first check that answers decides the call. */
const CHECKS: readonly Check[] = [
  refuseSelfApproval,
  refuseForbidden,
  refuseUnreadable,
  refuseUndo,
  allowRead,
  askClientToLook,
  allowOwnFiles,
  sendToSandbox,
  refuseBeyondAct,
  refuseWithoutApproval,
  allowWithoutDiff,
]

/** Decides one tool call. */
export function decide(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision {
  const isWatched =
    run.policy.enforcement === 'watch' && run.mode.allowsDiff && request.call.tool !== SANDBOX_TOOL
  if (!isWatched) return enforce(request, rules, run)
  const watched = { ...request, isWatched }
  return watch(withFileFacts(watched) ?? watched, rules, run, enforce(watched, rules, run))
}

/**
 * A client may send facts about a call's files without being asked. If those facts answer everything that the gate would ask,
 * this returns the request with them filled in, which saves a round trip. Otherwise it returns null.
 */
function withFileFacts(request: GateRequest): GateRequest | null {
  const { fileFacts, pathFacts } = request
  const asked = fileFacts && !pathFacts ? inspectionOf(request) : undefined
  const isAnswered = asked?.git.length === 0 && asked.paths.every(({ path }) => fileFacts?.has(path))
  return isAnswered ? { ...request, pathFacts: fileFacts } : null
}

/** Runs the checks in order. A call that none of them decides goes to the gate, for a permit under the current Act. */
function enforce(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision {
  const informed = withFileFacts(request)
  if (informed) {
    const decision = enforce(informed, rules, run)
    // A path outside the scope may be one that git ignores, and the client has yet to ask git.
    if (decision.decision !== 'deny' || decision.code !== 'scope_violation') return decision
  }
  for (const check of CHECKS) {
    const decision = check(request, rules, run)
    if (decision) return decision
  }
  return askGate(request, rules, run)
}

/**
 * Decides a call in a project that is only watched. A call that lacks only an Act or a wider scope is judged again under a
 * pretended Act for the whole repository. Commands that need their own approval are still refused.
 */
function watch(request: GateRequest, rules: RuleMatches, run: RunFacts, enforced: Decision): Decision {
  const lacking = enforced.decision === 'deny' ? enforced.code : enforced.decision
  if (lacking !== 'act_required' && lacking !== 'scope_violation' && lacking !== 'sandbox') return enforced
  const act = { id: '', revision: 0, files: ['**'], expiresAt: new Date(run.now.getTime() + 1) }
  const question = askClientToLook(request, rules, { ...run, act })
  if (question) return question

  const targets = targetsOf(request, run)
  const gated = askGate(request, rules, { ...run, act })
  // Harm is judged under the real Act. The pretended Act covers every file, so it would let the run discard anyone's work.
  const refusal = gated.decision === 'deny' ? gated : refuseWithoutApproval(request, rules, run)
  if (refusal) return refusal
  const paths = [...new Set(targets.map(({ path }) => path))]
  const refused =
    'event' in enforced && enforced.event.event_type === 'scope_diff_denied'
      ? enforced.event.details.refused_paths
      : targets.filter((target) => !target.needsNoScope).map(({ path }) => path)
  const details = {
    ...recordOf(request, run),
    paths,
    enforced: lacking,
    refused_paths: [...new Set(refused)],
  }
  return { decision: 'allow', effect: effectOf(request), event: { event_type: 'call_watched', details } }
}

function effectOf({ call }: GateRequest): 'write' | 'unknown' {
  return call.effect === 'write' ? 'write' : 'unknown'
}

/** An agent never runs Actgate's administration or reads its data, whatever the rules say. */
function refuseSelfApproval(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision | null {
  return request.call.selfApproval === null ? null : askGate(request, rules, run)
}

/** A `never` rule refuses even a read, and even what a person has allowed. */
function refuseForbidden(request: GateRequest, { blockedBy }: RuleMatches, run: RunFacts): Decision | null {
  if (!blockedBy) return null
  const code = 'blocked_command'
  const reason = translate(TOOL_CALL_TEXT, run.policy.language, 'blocked', {
    pattern: quoted(blockedBy.pattern),
  })
  const details = { ...recordOf(request, run), code, reason, rule: blockedBy } as const
  return { decision: 'deny', code, reason, event: { event_type: 'command_blocked', details } }
}

/** What the gate cannot read could do anything, even remove the hooks. So an Act is not enough for it. */
function refuseUnreadable(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision | null {
  const { tool } = request.call
  if (!isUnreadableShell(tool) || !rules.unknown.includes(tool) || run.allowedRequestId !== null) return null
  const code = 'needs_approval'
  const reason = translate(TOOL_CALL_TEXT, run.policy.language, 'unreadable', { tool })
  const details = { ...recordOf(request, run), code, reason } as const
  return { decision: 'deny', code, reason, event: { event_type: 'approval_required', details } }
}

/** An agent may undo only its own run, and only when a person has allowed that very command. No rule stands in for that. */
function refuseUndo(request: GateRequest, _rules: RuleMatches, run: RunFacts): Decision | null {
  const undos = request.call.commands.map(undoArguments).filter((words) => words !== null)
  const namesOwnRun = (words: string[]): boolean =>
    words.find((word, index) => !word.startsWith('-') && words[index - 1] !== '--act') === run.runId
  const isOwn = undos.every(namesOwnRun)
  if (undos.length === 0 || (isOwn && run.allowedRequestId !== null)) return null
  const t = translator(TOOL_CALL_TEXT, run.policy.language)
  const code = 'needs_approval'
  const reason = isOwn ? t('undoNeedsRequest') : t('undoOnlyOwnRun', { runId: run.runId })
  const details = { ...recordOf(request, run), code, reason } as const
  return { decision: 'deny', code, reason, event: { event_type: 'approval_required', details } }
}

function allowRead(request: GateRequest): Decision | null {
  if (request.call.effect !== 'read') return null
  const details = { ...request.attempt, paths: namedPathsOf(request) }
  return { decision: 'allow', effect: 'read', event: { event_type: 'tool_read', details } }
}

/** Symlinks, ignored files, branches and uncommitted work can be seen only on the client's machine. */
function askClientToLook(request: GateRequest, _rules: RuleMatches, run: RunFacts): Decision | null {
  if (!request.canInspect || request.pathFacts) return null
  if (!mayChangeFiles(run) && !mayWriteWithoutAct(request) && !namesOnlyOwnProjectFiles(request)) return null
  const { paths, git } = inspectionOf(request)
  if (paths.length === 0 && git.length === 0) return null
  const inspect = withNamesWanted(paths, request, run.policy.protected_paths)
  return { decision: 'inspect', inspect, ...(git.length > 0 ? { inspect_git: git } : {}) }
}

/** A client may write its own plans and memory in any phase. Those that an Act covers get a permit like any file. */
function allowOwnFiles(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision | null {
  const isOwn =
    writesOnlyOwnFiles(request, run) ||
    (writesOnlyOwnProjectFiles(request, run) && askGate(request, rules, run).decision === 'deny')
  if (!isOwn) return null
  const paths = reachedBy(request.call.writes, request, run).map((target) => target.path)
  const details = { ...request.attempt, paths, own_files: true }
  return { decision: 'allow', effect: 'read', event: { event_type: 'tool_read', details } }
}

/** Without an Act, a command of unknown effect runs where it can do no harm. One that is known to write does not. */
function sendToSandbox(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision | null {
  const wouldPass = mayChangeFiles(run) || changesNoFile(request, rules, run)
  if (!request.canSandbox || (wouldPass && request.call.tool !== SANDBOX_TOOL)) return null
  if (!writesOnlyTemporary(request, run) || isKnownToWrite(request) || firstHarm(request, rules, run))
    return null
  const keep = keptPaths(request)
  const details = { ...recordOf(request, run), paths: keep.map(({ path }) => path) }
  return { decision: 'sandbox', keep, event: { event_type: 'command_sandboxed', details } }
}

/**
 * The mode, the phase, the protected paths and the scope. They come before the approval, so that nobody is asked to
 * approve a command that would be refused all the same.
 */
function refuseBeyondAct(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision | null {
  if (needsNoPermit(request, rules, run)) return null
  const decision = askGate(request, rules, run)
  if (decision.decision !== 'deny') return null
  // In Plan, a command such as `npm publish` changes no file and lacks only a person's approval, so a later check refuses it
  // for that reason. The exception is a command that an `after_act` rule allows: the agent should ask for the Act.
  const needsOnlyApproval =
    makesNoDiff(withoutTemporaryWrites(request.call, request.places)) &&
    !mayChangeFiles(run) &&
    !rules.awaitsAct &&
    firstHarm(request, rules, run) !== null
  return needsOnlyApproval ? null : decision
}

/** An Act grants paths. What cannot be undone needs a person's approval of its own, or a rule that names it. */
function refuseWithoutApproval(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision | null {
  const harmful = firstHarm(request, rules, run)
  if (!harmful || (run.allowedRequestId !== null && !harmful.harm.takesEverything)) return null
  const code = 'needs_approval'
  const reason = maskSecrets(approvalReason(harmful, run.policy.language))
  const details = { ...recordOf(request, run), code, reason, action: harmful.harm.action } as const
  return { decision: 'deny', code, reason, event: { event_type: 'approval_required', details } }
}

/**
 * Allows a call that changes no file, without a permit. If that rests on a rule or a person's answer, or a commit hook may
 * run, the effect is reported as `unknown`, so that the hook still checks the work tree afterwards.
 */
function allowWithoutDiff(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision | null {
  if (!needsNoPermit(request, rules, run)) return null
  const shipped =
    run.shippedActId && shippingCommands(request, run).length > 0 ? { act_id: run.shippedActId } : null
  const details = { ...recordOf(request, run), rules: rules.allowedBy, ...requestOf(run), ...shipped }
  const mayStillWrite = rules.allowedBy.length > 0 || run.allowedRequestId !== null || shipped !== null
  return {
    decision: 'allow',
    effect: mayStillWrite ? 'unknown' : 'read',
    event: { event_type: 'command_allowed', details },
  }
}

function needsNoPermit(request: GateRequest, rules: RuleMatches, run: RunFacts): boolean {
  if (!mayChangeFiles(run)) return changesNoFile(request, rules, run)
  return request.call.writes.length === 0 && rules.unknown.length === 0
}

function askGate(request: GateRequest, rules: RuleMatches, run: RunFacts): Decision {
  const { call, attempt } = request
  const effect = effectOf(request)
  const change = {
    ...attempt,
    effect,
    targets: targetsOf(request, run),
    selfApproval: call.selfApproval,
  } as const
  try {
    const { event } = applyDiffOrRaise(run, change)
    const allowedBy = rules.allowedBy.length > 0 ? { rules: rules.allowedBy } : {}
    return {
      decision: 'allow',
      effect,
      event: { ...event, details: { ...event.details, ...allowedBy, ...requestOf(run) } },
    }
  } catch (error) {
    if (!isRecordedRefusal(error)) throw error
    return {
      decision: 'deny',
      code: error.code,
      reason: withNextStep(error, request, rules, run),
      event: error.event,
    }
  }
}

function namedPathsOf({ namedPaths, places }: GateRequest): string[] {
  return namedPaths.map((path) => locate(path, places).path)
}

function recordOf(request: GateRequest, run: RunFacts): GateDecision {
  const paths = namedPathsOf(request)
  return { ...request.attempt, paths, mode_id: run.mode.id, policy_version: run.policyVersion }
}

function requestOf({ allowedRequestId }: RunFacts): { request_id?: string } {
  return allowedRequestId === null ? {} : { request_id: allowedRequestId }
}
