import { useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import type { RunSummary } from '@/lib/contracts/resources/run'

/** The room that a run took, once it has left the list. */
export interface Gap {
  id: string
  height: number
}

export type Row = RunSummary | Gap

function elementOf({ id }: Row): HTMLElement | null {
  return document.querySelector(`[data-run-row="${id}"]`)
}

/** The new runs, with a gap for each row that has left from above a button that approves. */
function withGaps(before: readonly Row[], runs: readonly RunSummary[]): Row[] {
  const rows: Row[] = [...runs]
  const lastApproval = before.findLastIndex((row) => elementOf(row)?.querySelector('[data-approval]'))
  for (const [index, row] of before.slice(0, Math.max(0, lastApproval)).entries()) {
    if (runs.some(({ id }) => id === row.id)) continue
    const height = 'height' in row ? row.height : (elementOf(row)?.getBoundingClientRect().height ?? 0)
    rows.splice(index, 0, { id: row.id, height })
  }
  return rows
}

/** Keeps the rows in place when someone else answers one, so that no other run's Act slides under the pointer. */
export function useSteadyRows(runs: RunSummary[]): { rows: Row[]; closeGaps: () => void } {
  const client = useQueryClient()
  const [shown, setShown] = useState<{ runs: RunSummary[]; rows: Row[] }>({ runs, rows: runs })
  if (shown.runs !== runs) {
    const isOwnDoing = client.isMutating() > 0
    setShown({ runs, rows: isOwnDoing ? runs : withGaps(shown.rows, runs) })
  }
  return { rows: shown.rows, closeGaps: () => setShown({ runs, rows: runs }) }
}
