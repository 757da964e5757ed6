/** A longer plan needs the outline and the comments of the run's page. */
export const SHORT_PLAN_CHARACTERS = 6000
