'use client'

import { type ReactElement, useRef } from 'react'
import { useNearScreen } from '@/components/markdown/use-near-screen'
import { useTapeView } from '@/components/tape/use-tape-view'
import { deferred } from '@/components/ui/deferred'
import { SkeletonCard } from '@/components/ui/skeleton'
import { useMediaQuery } from '@/lib/client/use-media-query'
import type { Run } from '@/lib/contracts/resources/run'

const TapePanel = deferred(
  () => import('@/components/tape/tape-panel'),
  () => <SkeletonCard />,
)

/** On a phone the tape lies far below the plan, so it loads when the reader reaches it or follows a link to it. */
export function TapeSection({ run }: { run: Run }): ReactElement {
  const section = useRef<HTMLDivElement>(null)
  const view = useTapeView(run.seq)
  const isNear = useNearScreen(section, 0)
  const isWide = useMediaQuery('(min-width: 40rem)')
  const isWanted = isNear || isWide || view.asked !== null || view.jump.reveals !== null
  return (
    <div ref={section} id="tape" className="mt-5 scroll-mt-4">
      {isWanted ? <TapePanel run={run} view={view} /> : <SkeletonCard />}
    </div>
  )
}
