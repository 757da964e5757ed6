import type { OUTCOMES } from '../phase/state'

/** What one run adds to the Activity page. */
export interface RunActivity {
  /** Null while the run goes on, or when it ended in another way. */
  outcome: (typeof OUTCOMES)[number] | null
  files: number
  additions: number
  deletions: number
  /** For each revision that people approved, how long it waited. */
  waitsMs: number[]
  approvals: number
  hasDrift: boolean
  wasUndone: boolean
}

export interface Figures {
  runs: number
  completed: number
  failed: number
  stopped: number
  files_changed: number
  lines_added: number
  lines_removed: number
  median_wait_seconds: number | null
  approvals_per_finished_run: number | null
  runs_with_drift: number
  runs_undone: number
}

export function figuresOf(runs: readonly RunActivity[]): Figures {
  const sum = (value: (run: RunActivity) => number | boolean): number =>
    runs.reduce((total, run) => total + Number(value(run)), 0)
  const finished = sum(({ outcome }) => outcome !== null)
  const approvals = sum((run) => run.outcome !== null && run.approvals)
  const wait = median(runs.flatMap(({ waitsMs }) => waitsMs))
  return {
    runs: runs.length,
    completed: sum(({ outcome }) => outcome === 'completed'),
    failed: sum(({ outcome }) => outcome === 'failed'),
    stopped: sum(({ outcome }) => outcome === 'stopped'),
    files_changed: sum(({ files }) => files),
    lines_added: sum(({ additions }) => additions),
    lines_removed: sum(({ deletions }) => deletions),
    median_wait_seconds: wait === null ? null : Math.round(wait / 1000),
    approvals_per_finished_run: finished === 0 ? null : Math.round((100 * approvals) / finished) / 100,
    runs_with_drift: sum(({ hasDrift }) => hasDrift),
    runs_undone: sum(({ wasUndone }) => wasUndone),
  }
}

function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((one, other) => one - other)
  const [lower, upper] = [sorted[Math.ceil(sorted.length / 2) - 1], sorted[Math.floor(sorted.length / 2)]]
  return lower === undefined || upper === undefined ? null : (lower + upper) / 2
}
