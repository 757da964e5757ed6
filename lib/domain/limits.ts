const MEBIBYTE = 1024 * 1024

export const LIMITS = {
  planBytes: MEBIBYTE,
  planTasks: 10_000,
  patchBytes: 20 * MEBIBYTE,
  patchFiles: 5000,
  patchedFileLines: 5_000_000,
  patchContentBytes: 100 * MEBIBYTE,
  reportFiles: 2000,
  checkFiles: 10_000,
  /** A change to a file gets line hashes only if it adds, and removes, at most this many lines. */
  hashedLines: 50_000,
  checkBytes: 8 * MEBIBYTE,
  undoFiles: 50_000,
  undoBytes: 8 * MEBIBYTE,
  /** The most distinct names that are listed below the folders that one command removes, moves or copies. */
  listedNames: 10_000,
  commandBytes: MEBIBYTE,
  /** A person has to read the whole command before allowing it. */
  requestCharacters: 16_000,
  pendingRequests: 20,
  bodyBytes: 2 * MEBIBYTE,
  nestingDepth: 100,
  requestsPerSecond: 200,
  requestBurst: 1000,
  /** The most runs with work that the Activity page sums up at once. */
  activityRuns: 50_000,
  /** The most calls that the trial report reads, newest first. */
  trialCalls: 20_000,
  pushSubscriptions: 20,
  waitSeconds: 50,
} as const
