import { GATE_TEXT } from '@/lib/i18n/catalogs/gate'
import { translator } from '@/lib/i18n/translate'
import type { Mode } from '../modes'
import { listPaths } from '../paths/list'
import type { Policy } from '../policy'
import type { Attempt, EventDraft, TapeEvent } from '../tape/events'
import {
  closedAmong,
  compileTargetClosure,
  compileTargetProtection,
  compileTargetScope,
  type WriteTarget,
} from './targets'
import { ModeViolationError, PhaseViolationError, ScopeViolationError } from './violations'

export interface LiveAct {
  id: string
  revision: number
  files: readonly string[]
  /** What stays closed, whatever `files` covers. */
  except?: readonly string[]
  expiresAt: Date
}

/** All that the gate knows of a run. */
export interface GateContext {
  runId: string
  mode: Mode
  /** Null in Plan. */
  act: LiveAct | null
  policy: Pick<Policy, 'language' | 'protected_paths'>
  policyVersion: number
  now: Date
}

export interface ProposedChange extends Omit<Attempt, 'paths'> {
  targets: readonly WriteTarget[]
  /** The words with which the call would approve itself or reach Actgate's data. */
  selfApproval?: string | null
}

declare const issuedByTheGate: unique symbol

/** Proof that the gate passed a change. Only this file can make one. */
export interface Permit {
  readonly [issuedByTheGate]: true
  readonly runId: string
  readonly actId: string
  readonly paths: readonly string[]
}

export interface GateResult {
  permit: Permit
  /** The record of the permit. It must be committed to the tape before the caller is given the decision. */
  event: EventDraft<'diff_policy_scope'>
}

const issuedPermits = new WeakSet<object>()

function issuePermit(runId: string, actId: string, paths: readonly string[]): Permit {
  const permit = Object.freeze({ runId, actId, paths: Object.freeze([...paths]) })
  issuedPermits.add(permit)
  return permit as Permit
}

/** Checks at run time that the gate issued this permit, because a type cast could get a forged permit past the compiler. */
export function assertPermit(permit: Permit): void {
  if (!issuedPermits.has(permit)) {
    throw new Error('A write to git was attempted without a permit from the gate.')
  }
}

/** The gate: returns a permit for a change, or throws the refusal. It tests what the mode allows, and never the mode's name. */
export function applyDiffOrRaise(context: GateContext, change: ProposedChange): GateResult {
  const { mode, act, policy } = context
  const { targets, selfApproval, ...attempt } = change
  const t = translator(GATE_TEXT, policy.language)
  const paths = pathsOf(targets)
  const decision = { ...attempt, paths, mode_id: mode.id, policy_version: context.policyVersion }
  const refused = (): string => (paths.length > 0 ? t('refused', { paths: listPaths(paths) }) : '')

  // Self-approval is refused first. No mode or Act allows it, so the refusal must not advise the agent to ask for either.
  if (selfApproval) {
    const reason = t('selfApproval', { subject: selfApproval })
    throw new ScopeViolationError('protected_path', { ...decision, reason }, [selfApproval])
  }
  if (!mode.allowsDiff || !mode.allowsCommit) {
    throw new ModeViolationError({
      ...decision,
      reason: t('inMode', { modeId: mode.id }) + t('changeMode') + refused(),
    })
  }
  if (act === null || act.expiresAt <= context.now) {
    throw new PhaseViolationError({
      ...decision,
      reason: t('inPlan') + t('submitPlan') + refused(),
    })
  }

  const protectedPaths = pathsOf(targets.filter(compileTargetProtection(policy.protected_paths)))
  if (protectedPaths.length > 0) {
    const reason = t('protectedPaths', { paths: listPaths(protectedPaths) })
    throw new ScopeViolationError('protected_path', { ...decision, reason }, protectedPaths)
  }

  const outside = pathsOf(targets.filter((target) => !target.inside && !target.needsNoScope))
  if (outside.length > 0) {
    throw new ScopeViolationError(
      'scope_violation',
      { ...decision, reason: t('outside', { paths: listPaths(outside) }) },
      outside,
    )
  }

  const isInScope = compileTargetScope(act.files)
  const isClosed = compileTargetClosure(act.except ?? [])
  const unapproved = pathsOf(targets.filter((target) => !isInScope(target) || isClosed(target)))
  if (unapproved.length > 0) {
    const closed = targets.some(isClosed)
      ? t('closed', { paths: listPaths(closedAmong(targets, act.except ?? [])) })
      : ''
    const reason = t('scope', { paths: listPaths(unapproved), revision: act.revision }) + closed
    throw new ScopeViolationError('scope_violation', { ...decision, reason }, unapproved)
  }

  return {
    permit: issuePermit(context.runId, act.id, paths),
    event: {
      event_type: 'diff_policy_scope',
      details: { ...decision, policy_provided: paths.length > 0, act_id: act.id },
    },
  }
}

/** Issues a permit for a commit that is already on the tape, so that its branch can still be moved after a crash. */
export function permitOnRecord(runId: string, event: TapeEvent<'diff_applied'>): Permit {
  const paths = event.details.files.map((file) => file.path)
  return issuePermit(runId, event.details.act_id, paths)
}

/** Taking back what the tape records needs no Act, and may touch only the paths that those commits did. */
export function permitToRevert(runId: string, events: readonly TapeEvent<'diff_applied'>[]): Permit {
  const files = events.flatMap(({ details }) => details.files)
  const paths = new Set(files.flatMap(({ path, old_path }) => [path, old_path ?? path]))
  return issuePermit(runId, events.at(-1)?.details.act_id ?? '', [...paths])
}

function pathsOf(targets: readonly WriteTarget[]): string[] {
  return [
    ...new Set(targets.map(({ path, kind, isFolder }) => (kind === 'tree' && isFolder ? `${path}/` : path))),
  ]
}
