'use client'

import type { ReactElement, Ref } from 'react'
import { ProgressPanel } from '@/components/progress/progress-panel'
import { cn } from '@/components/ui/cn'
import { deferred } from '@/components/ui/deferred'
import { useMediaQuery } from '@/lib/client/use-media-query'
import type { Run } from '@/lib/contracts/resources/run'

const Activity = deferred(() => import('@/components/tape/activity'))

interface SideColumnProps {
  run: Run
  tab: string
  /** False where the tab needs the whole width. */
  beside: boolean
  /** Given the place for the plan's comments, while there is room for them here. */
  commentsRef: Ref<HTMLDivElement>
}

/** In Plan it leads with the comments, and in Act with the progress, which on a phone then comes before the plan. */
export function SideColumn({ run, tab, beside, commentsRef }: SideColumnProps): ReactElement {
  const hasRoom = useMediaQuery('(min-width: 64rem)') && beside
  const inAct = run.phase === 'act'
  const comments = hasRoom && tab === 'plan' && <div ref={commentsRef} className="empty:hidden" />
  return (
    <div
      className={cn(
        'flex flex-col gap-5',
        beside && 'lg:sticky lg:top-4 lg:max-h-[calc(100dvh-2rem)] lg:overflow-y-auto',
        inAct && tab === 'plan' && 'max-lg:order-first',
      )}
    >
      {!inAct && comments}
      <div id="progress" className="scroll-mt-4">
        <ProgressPanel run={run} />
      </div>
      {inAct && hasRoom && <Activity run={run} />}
      {inAct && comments}
    </div>
  )
}
