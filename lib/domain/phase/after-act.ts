// What an Act still allows once it has ended: shipping its work, and returning to it for the user's further requests.
import type { Mode } from '../modes'
import type { Policy } from '../policy'
import type { PhaseEvent } from './table'

export interface AfterAct {
  shippingUntil: Date | null
  followUpsUntil: Date | null
  halted: boolean
  needsPerson: boolean
}

const ENDS_EVERYTHING: readonly PhaseEvent[] = [
  'stop',
  'changes_requested',
  'mode_changed',
  'expired',
  'handoff',
]

/** The fields of `AfterAct` that a phase event changes. `endedActExpiry` is the expiry of the Act that the event ends, if any. */
export function afterEvent(event: PhaseEvent, endedActExpiry: Date | null): Partial<AfterAct> {
  // Requesting changes to a later revision, outside Act, still lets the agent ship the work of the Act that has ended.
  if (event === 'changes_requested' && endedActExpiry === null)
    return { followUpsUntil: null, needsPerson: true }
  if (ENDS_EVERYTHING.includes(event)) {
    const isByReviewer = event === 'stop' || event === 'changes_requested'
    return { shippingUntil: null, followUpsUntil: null, ...(isByReviewer ? { needsPerson: true } : {}) }
  }
  const mayShipNow = endedActExpiry !== null && (event === 'completed' || event === 'new_requirement')
  return mayShipNow ? { shippingUntil: endedActExpiry } : {}
}

/** Whoever has just said "stop" does not expect a push, so shipping pauses until they say something other than a question. */
export function mayShip(run: AfterAct, policy: Policy, mode: Mode, now: Date): boolean {
  return (
    policy.shipping && mode.allowsDiff && !run.halted && run.shippingUntil !== null && run.shippingUntil > now
  )
}

export function takesFollowUps(run: AfterAct, policy: Policy, now: Date): boolean {
  return policy.follow_ups && run.followUpsUntil !== null && run.followUpsUntil > now
}
