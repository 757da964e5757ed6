import type { PathChange } from './content'
import type { Move } from './git/history'

/**
 * What was committed on a branch that HEAD then left, so that the work tree shows nothing of it.
 * `visible` are the files of which it does show something.
 */
export function leftOnOtherBranches(
  moves: readonly Move[],
  visible: readonly { path: string }[],
): PathChange[] {
  if (moves.length < 2) return []
  const paths = new Set(moves.flatMap((move) => [...move.differences.keys()]))
  for (const { path } of visible) paths.delete(path)
  return [...paths].flatMap((path) => {
    const steps = moves.flatMap((move) => {
      const step = move.differences.get(path)
      return step ? [{ ...step, isAuthored: move.isAuthored(path) }] : []
    })
    const first = steps.find((step) => step.isAuthored)
    const last = steps.findLast((step) => step.isAuthored)
    if (!first || !last) return []
    // A squash or a revert commits content that was there before.
    const isKnown = steps.slice(0, steps.indexOf(first) + 1).some((step) => step.from === last.to)
    return isKnown ? [] : [{ path, from: first.from, to: last.to }]
  })
}
