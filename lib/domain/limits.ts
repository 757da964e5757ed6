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
  /** Of the lines that one change adds to a file, or removes from it. */
  hashedLines: 50_000,
  checkBytes: 8 * MEBIBYTE,
  undoFiles: 50_000,
  undoBytes: 8 * MEBIBYTE,
  /** Of the different names below the folders that one command removes, moves or copies. */
  listedNames: 10_000,
  commandBytes: MEBIBYTE,
  /** A person has to read the whole command before allowing it. */
  requestCharacters: 16_000,
  pendingRequests: 20,
  bodyBytes: 2 * MEBIBYTE,
  nestingDepth: 100,
  requestsPerSecond: 200,
  requestBurst: 1000,
  /** Of the runs with work that the Activity page sums up at once. */
  activityRuns: 50_000,
  /** Of the newest calls that the trial report reads. */
  trialCalls: 20_000,
  pushSubscriptions: 20,
  waitSeconds: 50,
} as const
