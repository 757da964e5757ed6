'use client'

import { createContext, type ReactElement, type ReactNode, useContext, useState } from 'react'
import type { RunSummary } from '@/lib/contracts/resources/run'

/** The revision's number is 0 while there is no plan. */
type RevisionState = [revision: number, show: (revision: number) => void]

const RevisionContext = createContext<RevisionState | null>(null)

function useRevisionState(run: RunSummary): RevisionState {
  const newest = run.plan?.revision ?? 0
  const [revision, show] = useState(newest)
  // Only the first plan appears by itself. Later ones wait until the reader asks for them.
  if (revision === 0 && newest > 0) show(newest)
  return [revision || newest, show]
}

export function RevisionOnScreen({ run, children }: { run: RunSummary; children: ReactNode }): ReactElement {
  return <RevisionContext value={useRevisionState(run)}>{children}</RevisionContext>
}

/** The revision being read, which is the only one that an Act from this page may name. */
export function useRevisionOnScreen(run: RunSummary): RevisionState {
  const own = useRevisionState(run)
  return useContext(RevisionContext) ?? own
}
