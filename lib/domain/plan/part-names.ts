// Kept apart from the words by which a heading is recognized, which the review page does not need.

export const PLAN_PARTS = ['requirements', 'changes', 'impact', 'steps', 'risks'] as const

export type PlanPart = (typeof PLAN_PARTS)[number]
