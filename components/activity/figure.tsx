import Link from 'next/link'
import { useFormatter, useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { LineCounts } from '@/components/changes/labels'
import { Duration } from '@/components/ui/time'
import type { Figures } from '@/lib/domain/activity/figures'

/** For each figure, the filter under which the list of runs shows what it counts. */
const FILTERS = {
  runs: {},
  completed: { status: 'completed' },
  failed: { status: 'failed' },
  stopped: { status: 'stopped' },
  files: { has: 'changes' },
  lines: { has: 'changes' },
  wait: { has: 'approvals' },
  approvals: { has: 'outcome' },
  drift: { has: 'drift' },
  undone: { has: 'undo' },
} as const

export type FigureName = keyof typeof FILTERS
export const FIGURE_NAMES = Object.keys(FILTERS) as FigureName[]

export type RunFilter = Record<string, string | undefined>

interface FigureProps {
  name: FigureName
  figures: Figures
  /** The project, owner and period. Null when no list can show these runs. */
  filter: RunFilter | null
}

/** One figure, as a link to its runs. */
export function Figure({ name, figures, filter }: FigureProps): ReactElement {
  const t = useTranslations('activity.figures')
  const format = useFormatter()
  const { lines_added: additions, lines_removed: deletions, median_wait_seconds: wait } = figures
  const values: Record<FigureName, ReactNode> = {
    ...figures,
    files: figures.files_changed,
    lines: additions + deletions > 0 ? <LineCounts edits={[{ additions, deletions }]} /> : 0,
    wait: wait === null ? null : <Duration milliseconds={wait * 1000} />,
    approvals: figures.approvals_per_finished_run,
    drift: figures.runs_with_drift,
    undone: figures.runs_undone,
  }
  const value = values[name]
  const shown = typeof value === 'number' ? format.number(value) : (value ?? '–')
  if (!value || !filter) return <span className="text-muted">{shown}</span>
  const query = Object.entries<string | undefined>({ ...filter, ...FILTERS[name] }).filter(
    (entry): entry is [string, string] => Boolean(entry[1]),
  )
  return (
    <Link
      href={`/runs?${new URLSearchParams(query)}`}
      prefetch={false}
      title={t(name)}
      className="link inline-block min-w-6 py-0.5"
    >
      {shown}
    </Link>
  )
}
