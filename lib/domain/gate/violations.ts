import type { RunEventDetails } from '../tape/events'
import { RecordedRefusal } from '../tape/refusal'

type Refusal = Omit<RunEventDetails['mode_diff_denied'], 'code'>

export class ModeViolationError extends RecordedRefusal {
  override readonly name = 'ModeViolationError'

  constructor(refusal: Refusal) {
    const code = 'mode_violation'
    const details = { mode_id: refusal.mode_id, paths: refusal.paths }
    super(code, refusal.reason, { event_type: 'mode_diff_denied', details: { ...refusal, code } }, details)
  }
}

export class PhaseViolationError extends RecordedRefusal {
  override readonly name = 'PhaseViolationError'

  constructor(refusal: Refusal) {
    const code = 'act_required'
    const details = { paths: refusal.paths }
    super(code, refusal.reason, { event_type: 'phase_diff_denied', details: { ...refusal, code } }, details)
  }
}

export class ScopeViolationError extends RecordedRefusal {
  override readonly name = 'ScopeViolationError'

  constructor(code: 'protected_path' | 'scope_violation', refusal: Refusal, refusedPaths: string[]) {
    const details = { ...refusal, code, refused_paths: refusedPaths }
    super(code, refusal.reason, { event_type: 'scope_diff_denied', details }, { paths: refusedPaths })
  }
}
