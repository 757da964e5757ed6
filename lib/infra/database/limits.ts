/** Writers queue for SQLite's one connection, or for a run's row. */
export const TRANSACTION_LIMITS = { maxWait: 60_000, timeout: 120_000 }
