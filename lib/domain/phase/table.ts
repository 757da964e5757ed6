export const PHASES = ['plan', 'act'] as const
export type Phase = (typeof PHASES)[number]

export const RETURN_REASONS = [
  'completed',
  'failed',
  'problem',
  'handoff',
  'new_revision',
  'new_requirement',
  'revoked',
  'mode_changed',
  'expired',
] as const
export type ReturnReason = (typeof RETURN_REASONS)[number]

export type Transition =
  | { kind: 'enter_act' }
  | { kind: 'return_to_plan'; reason: ReturnReason }
  | { kind: 'stay' }
  | { kind: 'wrong_phase' }

const ENTER_ACT: Transition = { kind: 'enter_act' }
const STAY: Transition = { kind: 'stay' }
const WRONG_PHASE: Transition = { kind: 'wrong_phase' }

function returnsFor(reason: ReturnReason): Transition {
  return { kind: 'return_to_plan', reason }
}

/**
 * What each event (a row) does to a run in each phase (a column). A run starts in Plan.
 *
 *   +------+ -------------------- act --------------------> +-----+
 *   | Plan |                                                | Act |
 *   +------+ <--- completed, failed, handoff, stop -------- +-----+
 *            <--- problem, new_revision, new_requirement,
 *                 changes_requested, mode_changed, expired
 *
 * In Plan, `completed`, `failed`, `handoff` and `stop` are in the wrong phase, and the other six returning events leave the
 * run where it is. In Act, `act` is in the wrong phase.
 */
export const PHASE_TABLE = {
  act: { plan: ENTER_ACT, act: WRONG_PHASE },
  completed: { plan: WRONG_PHASE, act: returnsFor('completed') },
  failed: { plan: WRONG_PHASE, act: returnsFor('failed') },
  handoff: { plan: WRONG_PHASE, act: returnsFor('handoff') },
  stop: { plan: WRONG_PHASE, act: returnsFor('revoked') },
  problem: { plan: STAY, act: returnsFor('problem') },
  new_revision: { plan: STAY, act: returnsFor('new_revision') },
  new_requirement: { plan: STAY, act: returnsFor('new_requirement') },
  changes_requested: { plan: STAY, act: returnsFor('revoked') },
  mode_changed: { plan: STAY, act: returnsFor('mode_changed') },
  expired: { plan: STAY, act: returnsFor('expired') },
} as const satisfies Record<string, Record<Phase, Transition>>

export type PhaseEvent = keyof typeof PHASE_TABLE

export function transitionFor(phase: Phase, event: PhaseEvent): Transition {
  return PHASE_TABLE[event][phase]
}
