/** How long an unreachable server is tried, so that a restart goes unnoticed. */
export const PATIENCE_MS = 10_000

/** 128 kbit/s. A large request gets the time that it needs at this speed, besides that patience. */
export const SLOWEST_UPLOAD_BYTES_PER_MS = 16

/** Once an outage is known, each call tries once and briefly, so that reading stays usable. */
export const OUTAGE_ATTEMPT_MS = 3000
export const OUTAGE_REMEMBERED_MS = 60_000

/** The hook gives up and answers after this long, because a client that times the hook out may let the call through. */
export const HOOK_DEADLINE_MS = 45_000

export const CLIENT_TIMEOUT_SECONDS = 60

/** For a client that runs the tool when a hook times out. Even a machine that has stalled answers before this. */
export const PATIENT_TIMEOUT_SECONDS = 24 * 60 * 60

/** The user is waiting for their client to exit. */
export const SESSION_END_SECONDS = 3

/** How long an idle agent can still be woken by a verdict. */
export const LONGEST_WAIT_SECONDS = 24 * 60 * 60

/** With this code, `actgate hook --wake` says that there is a verdict. No failure exits with it. */
export const WAKES_AGENT = 75
