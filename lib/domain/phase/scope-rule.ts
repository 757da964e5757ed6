import type { Mode } from '../modes'
import { PLAN_PARTS, type PlanPart } from '../plan/part-names'

interface Gap<Reason> {
  part: PlanPart
  reason: Reason | 'no_paths'
}

/**
 * Adds a `no_paths` gap to a plan that names no file, if the run's mode can change files. A gap is a missing part of a plan.
 * This is separate from reading the plan's text, because the mode and the paths can change while the text stays the same.
 */
export function gapsUnder<Reason>(
  mode: Mode,
  gaps: readonly Gap<Reason>[],
  files: readonly string[],
): Gap<Reason>[] {
  const inText = gaps.filter((gap) => gap.reason !== 'no_paths')
  if (!mode.allowsDiff || files.length > 0 || inText.some((gap) => gap.part === 'changes')) {
    return inText
  }
  const noPaths: Gap<Reason> = { part: 'changes', reason: 'no_paths' }
  return [...inText, noPaths].sort(
    (one, other) => PLAN_PARTS.indexOf(one.part) - PLAN_PARTS.indexOf(other.part),
  )
}
