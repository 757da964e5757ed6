'use client'

import { createContext, type ReactElement, type ReactNode, useContext, useState } from 'react'
import { useHydrated } from '@/lib/client/use-hydrated'
import type { RunSummary } from '@/lib/contracts/resources/run'
import { useReadMark } from './use-read-mark'

export interface RevisionState {
  /** It is 0 while there is no plan. */
  revision: number
  /** The revision that it is compared with, if any. */
  from: number | null
  /** Set when the page opened on a plan that is newer than the one last read in this browser. */
  lastRead: number | null
  show: (revision: number, from?: number | null) => void
}

const RevisionContext = createContext<RevisionState | null>(null)

function useRevisionState(run: RunSummary): RevisionState {
  const newest = run.plan?.revision ?? 0
  const [view, setView] = useState({ revision: newest, from: null as number | null })
  // Only the first plan appears by itself. Later ones wait until the reader asks for them.
  if (view.revision === 0 && newest > 0) setView({ revision: newest, from: null })
  const revision = view.revision || newest

  const [mark] = useReadMark(run.id)
  const [readBefore, setReadBefore] = useState<number>()
  if (useHydrated() && readBefore === undefined) setReadBefore(mark?.revision ?? 0)
  return {
    revision,
    from: view.from,
    lastRead: readBefore && readBefore < revision ? readBefore : null,
    show(next, from = null) {
      setView({ revision: next, from })
      setReadBefore(0)
    },
  }
}

export function RevisionOnScreen({ run, children }: { run: RunSummary; children: ReactNode }): ReactElement {
  return <RevisionContext value={useRevisionState(run)}>{children}</RevisionContext>
}

/** The revision being read, which is the only one that an Act from this page may name. */
export function useRevisionOnScreen(): RevisionState {
  const state = useContext(RevisionContext)
  if (!state) throw new Error('This hook works only inside RevisionOnScreen')
  return state
}
