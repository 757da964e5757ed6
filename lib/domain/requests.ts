/** A person's answer to an agent's request: this one time, for the rest of the run, or not at all. */
export const ALLOWANCES = ['once', 'run', 'no'] as const
export type Allowance = (typeof ALLOWANCES)[number]

/** A request is `refused` when no answer could make the call pass. Nobody is asked then. */
export const REQUEST_STATUSES = ['pending', 'allowed', 'denied', 'used', 'withdrawn', 'refused'] as const
export type RequestStatus = (typeof REQUEST_STATUSES)[number]
