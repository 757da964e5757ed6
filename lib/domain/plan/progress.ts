// Two questions about a run's plan that the services, the briefing and the pages all ask.

/** Whether the newest revision was approved, and its Act ended as completed. */
export function isCarriedOut(verdict: string | null, returnReason: string | null): boolean {
  return verdict === 'approved' && returnReason === 'completed'
}

/** Whether a revision is an amendment or a follow-up, and so no plan of its own. */
export function addsToEarlierPlan(revision: {
  amendment_reason: string | null
  follow_up: string | null
}): boolean {
  return revision.amendment_reason !== null || revision.follow_up !== null
}
