import { applyDiffOrRaise } from '@/lib/domain/gate/gate'
import { modeOf } from '@/lib/domain/modes'

/** A real permit, from the gate, for a run in Act whose scope is exactly `paths`. */
export function permitFor(paths: string[], runId = 'run1') {
  const context = {
    runId,
    mode: modeOf('implementation'),
    act: { id: 'act1', revision: 1, files: paths, expiresAt: new Date(1) },
    policy: { language: 'en' as const, protected_paths: [] },
    policyVersion: 1,
    now: new Date(0),
  }
  const targets = paths.map((path) => ({ path, inside: true }))
  return applyDiffOrRaise(context, { operation: 'apply_diff', targets }).permit
}
