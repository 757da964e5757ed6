import type { ErrorCode } from '../errors'
import { applyDiffOrRaise, type GateContext } from '../gate/gate'
import { compileTargetProtection, type WriteTarget } from '../gate/targets'
import { planTemplate } from '../plan/template'
import type { Policy } from '../policy'
import type { Ruling } from '../rules/apply'
import { proposeCommandRule } from '../rules/propose'
import { maskSecrets } from '../secrets/mask'
import type { Effect, PathPattern, SimpleCommand } from '../shell/types'
import type { Attempt, EventDraft, RunEventType } from '../tape/events'
import { isRecordedRefusal, type RecordedRefusal } from '../tape/refusal'
import type { ClassifiedCall } from './classify'
import { isOwnFile, locate, type Places } from './places'
import { CALL_REASONS, quoted } from './reasons'
import { type PathFact, pathsToInspect, resolveTargets } from './targets'

export interface Question {
  call: ClassifiedCall
  attempt: Omit<Attempt, 'paths'>
  /** The paths that the tool named, from the root or absolute. */
  namedPaths: readonly string[]
  places: Places
  facts: ReadonlyMap<string, PathFact> | undefined
  canInspect: boolean
}

export interface Standing {
  modeId: string
  policy: Policy
  policyVersion: number
  /** The run has no plan and has not been refused before. */
  needsTemplate: boolean
}

export type Decision =
  | { decision: 'allow'; effect: Effect; event: EventDraft<RunEventType> }
  | { decision: 'deny'; code: ErrorCode; reason: string; event: EventDraft<RunEventType> }
  | { decision: 'inspect'; inspect: PathPattern[] }

const PLAIN_WRITERS = ['mkdir', 'rm', 'rmdir', 'sed', 'tee', 'touch']

/** Settles reads and what project rules decide. Null when the call has to pass the gate. */
export function decideBeforeGate(question: Question, ruling: Ruling, standing: Standing): Decision | null {
  const { call, attempt, namedPaths, places } = question
  if (call.selfApproval !== null) return null
  const paths = namedPaths.map((path) => locate(path, places).path)
  const ruled = { ...attempt, paths, mode_id: standing.modeId, policy_version: standing.policyVersion }
  if (ruling.blockedBy) {
    const code = 'blocked_command'
    const reason = CALL_REASONS[standing.policy.language].blocked(quoted(ruling.blockedBy.pattern))
    const details = { ...ruled, code, reason, rule: ruling.blockedBy } as const
    return { decision: 'deny', code, reason, event: { event_type: 'command_blocked', details } }
  }
  if (ruling.unknown.length > 0 || call.writes.length > 0) return null
  if (ruling.allowedBy.length > 0) {
    const details = { ...ruled, rules: ruling.allowedBy }
    // The rule only says that it makes no diff. The work-tree check still looks.
    return { decision: 'allow', effect: 'unknown', event: { event_type: 'command_allowed', details } }
  }
  return {
    decision: 'allow',
    effect: 'read',
    event: { event_type: 'tool_read', details: { ...attempt, paths } },
  }
}

export function decideAtGate(
  question: Question,
  ruling: Ruling,
  standing: Standing,
  gate: GateContext,
  /** The paths with open drift, which the agent has been told to put back. Any other change to them is drift again. */
  drifted: ReadonlySet<string> = new Set(),
): Decision {
  const { call, attempt, places, facts } = question
  const isProtected = compileTargetProtection(gate.policy.protected_paths)
  const reached = resolveTargets(call.writes, {
    places,
    facts: facts ?? new Map(),
    scope: gate.act?.files ?? [],
  })
  const targets = reached
    .filter((target) => !isOwnFile(target, places) || isProtected(target))
    .map((target) =>
      drifted.has(target.path) && !target.isFolder ? { ...target, needsNoScope: true } : target,
    )
  const onlyOwnFiles = reached.length > 0 && targets.length === 0 && makesNoLink(call) && !call.selfApproval
  const decision = onlyOwnFiles
    ? ownFiles(attempt, reached)
    : askGate(question, ruling, standing, gate, targets)
  const hangsOnFiles = call.writes.length > 0 && !call.selfApproval && !isRefusedOutright(decision)
  if (hangsOnFiles && question.canInspect && !facts) {
    return { decision: 'inspect', inspect: pathsToInspect(call.writes, places) }
  }
  return decision
}

/** A link that one part of a call makes would lead its next write elsewhere, after the paths were inspected. */
function makesNoLink({ effect, commands }: ClassifiedCall): boolean {
  const isPlain = ({ effect, words }: SimpleCommand): boolean =>
    effect === 'read' || PLAIN_WRITERS.includes(words[0]?.text ?? '')
  return effect === 'write' && commands.every(isPlain)
}

function isRefusedOutright(decision: Decision): boolean {
  return (
    decision.decision === 'deny' && (decision.code === 'mode_violation' || decision.code === 'act_required')
  )
}

function ownFiles(attempt: Question['attempt'], targets: readonly WriteTarget[]): Decision {
  const details = { ...attempt, paths: targets.map((target) => target.path), own_files: true }
  return { decision: 'allow', effect: 'read', event: { event_type: 'tool_read', details } }
}

function askGate(
  question: Question,
  ruling: Ruling,
  standing: Standing,
  gate: GateContext,
  targets: readonly WriteTarget[],
): Decision {
  const { call, attempt } = question
  const effect = call.effect === 'write' ? 'write' : 'unknown'
  try {
    const { event } = applyDiffOrRaise(gate, { ...attempt, effect, targets, selfApproval: call.selfApproval })
    return { decision: 'allow', effect, event }
  } catch (error) {
    if (!isRecordedRefusal(error)) throw error
    const reason = maskSecrets(error.message) + advice(error, call, ruling, standing)
    return { decision: 'deny', code: error.code, reason, event: error.event }
  }
}

/** Which part of the call made it more than a read, and what would let it through. */
function advice({ code }: RecordedRefusal, call: ClassifiedCall, ruling: Ruling, standing: Standing): string {
  if (code !== 'mode_violation' && code !== 'act_required') return ''
  const { language } = standing.policy
  const reasons = CALL_REASONS[language]
  const [part] = ruling.unknown
  const sentences = part === undefined ? [] : [reasons.unknown(quoted(part))]
  const pattern = call.unknownTool ? call.tool : proposeCommandRule(call)?.pattern
  if (ruling.awaitsAct) sentences.push(reasons.awaitsAct(quoted(ruling.awaitsAct.pattern)))
  else if (pattern) sentences.push(reasons.ruleCouldAllow(quoted(pattern)))
  const template = code === 'act_required' && standing.needsTemplate ? `\n\n${planTemplate(language)}` : ''
  return maskSecrets(sentences.join('')) + template
}
