import type { Mode } from '../modes'
import { PLAN_PARTS, type PlanPart } from '../plan/parts'

interface Gap<Reason> {
  part: PlanPart
  reason: Reason | 'no_paths'
}

/**
 * Under a mode with diffs, an empty scope makes `changes` missing. This is applied apart from reading
 * the text, because the mode and the paths can both change while the text stays.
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
