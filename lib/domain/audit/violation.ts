import type { ProjectRule } from '../policy'
import { proposeRule } from '../rules/propose'
import { MASK } from '../secrets/mask'
import { sha256 } from '../tape/chain'
import type { TapeEvent } from '../tape/events'
import { DRIFT_CODE } from './kinds'
import { dayOf } from './period'

const KEPT_CHARACTERS = 2000
const KEPT_PATHS = 20
const CUT_MARK = ' […]'

/** What the audit keeps of a violation's event. */
export interface ViolationFacts {
  groupId: string
  modeId: string
  code: string
  operation: string
  command: string | null
  paths: string[]
  pathCount: number
  reason: string
}

interface ViolationDetails {
  mode_id?: string
  code?: string
  operation?: string
  command?: string
  paths?: string[]
  refused_paths?: string[]
  reason?: string
}

export function violationId(runId: string, seq: number): string {
  return `${runId}.${String(seq).padStart(6, '0')}`
}

export function violationFacts(run: { id: string; modeId: string }, event: TapeEvent): ViolationFacts {
  const details = event.details as ViolationDetails
  const { mode_id: modeId = run.modeId, code = DRIFT_CODE, operation = '', command = null } = details
  const paths = details.refused_paths ?? details.paths ?? []
  const sameAttempt = [
    run.id,
    dayOf(event.timestamp),
    event.actor.id,
    modeId,
    code,
    operation,
    command,
    paths,
  ]
  return {
    groupId: `group_${sha256(JSON.stringify(sameAttempt)).slice(0, 32)}`,
    modeId,
    code,
    operation,
    command: command === null ? null : shortened(command),
    paths: paths.slice(0, KEPT_PATHS),
    pathCount: paths.length,
    reason: shortened(details.reason ?? ''),
  }
}

/** The rule that would let this call pass, unless none can or it passes already. */
export function ruleThatWouldAllow(
  { code, operation, command, paths }: Pick<ViolationFacts, 'code' | 'operation' | 'command' | 'paths'>,
  modeId: string,
  rules: readonly ProjectRule[],
): ProjectRule | null {
  if (!['mode_violation', 'act_required', 'needs_approval'].includes(code)) return null
  // A rule made from a masked or shortened command would never match the real one.
  if (command?.includes(MASK) || command?.endsWith(CUT_MARK)) return null
  return proposeRule({ tool: operation, code, command: command ?? undefined, paths }, { rules, modeId })
}

function shortened(text: string): string {
  return text.length > KEPT_CHARACTERS ? `${text.slice(0, KEPT_CHARACTERS).toWellFormed()}${CUT_MARK}` : text
}
