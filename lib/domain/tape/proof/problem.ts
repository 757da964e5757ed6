export interface TapeProblem {
  /** The first event that cannot be trusted; null when the fault is not in an event. */
  seq: number | null
  message: string
}
