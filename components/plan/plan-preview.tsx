'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { type ReactElement, useEffect, useMemo, useRef } from 'react'
import { RevisionOnScreen, useRevisionOnScreen } from '@/components/run/revision-on-screen'
import { buttonClass } from '@/components/ui/button'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import type { Revision } from '@/lib/contracts/resources/plan'
import type { Run } from '@/lib/contracts/resources/run'
import { addsToEarlierPlan } from '@/lib/domain/plan/progress'
import { Amendment } from './amendment'
import { ActBar } from './bar/act-bar'
import { EarlierReviews } from './comments/earlier-reviews'
import { layOut } from './document/layout'
import { goToLine } from './document/lines'
import { PlanText } from './document/plan-text'
import { Handoffs } from './handoffs'
import { Overlaps } from './overlaps'
import { QuestionCards } from './questions/question-cards'
import { SHORT_PLAN_CHARACTERS } from './short-plan'
import { useEarlierAct, useRevision } from './use-revision'

interface RevisionPreviewProps {
  run: Run
  revision: Revision
  /** True until the comments of other reviewers are on the page. */
  loading: boolean
  onRead: (revision: number) => void
}

function WholePlan({ run, revision, loading, onRead }: RevisionPreviewProps): ReactElement {
  const text = useRef<HTMLElement>(null)
  const layout = useMemo(() => layOut(revision), [revision])
  return (
    <>
      <Amendment run={run} revision={revision} />
      <div className="max-w-208 @xl:px-7 @xl:py-6 p-4">
        <PlanText layout={layout} ref={text} />
      </div>
      <ActBar
        run={run}
        revision={revision}
        loading={loading}
        onRead={onRead}
        onGo={(line) => goToLine(text.current, line)}
      />
    </>
  )
}

function RevisionPreview({ run, revision, loading, onRead }: RevisionPreviewProps): ReactElement {
  const t = useTranslations('plan.preview')
  const earlierAct = useEarlierAct(run, revision.revision)
  const amends = addsToEarlierPlan(revision) ? earlierAct : undefined
  const approved = useRevision(run, amends?.revision ?? 0)
  if (amends) {
    return (
      <>
        <div className="-mb-px">
          <Amendment run={run} revision={revision} />
        </div>
        <ActBar run={run} revision={revision} loading={loading || !approved.data} onRead={onRead} />
      </>
    )
  }
  if (revision.size <= SHORT_PLAN_CHARACTERS)
    return <WholePlan run={run} revision={revision} loading={loading} onRead={onRead} />
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 p-4">
      <p className="text-muted">{t('long')}</p>
      <Link href={`/runs/${run.id}`} className={buttonClass()}>
        {t('open')}
      </Link>
    </div>
  )
}

function Preview({ run }: { run: Run }): ReactElement {
  const t = useTranslations('plan')
  const { revision: number, show } = useRevisionOnScreen()
  const history = useOperation('listReviews', { id: run.id })
  const reviews = history.data?.reviews.filter(({ seq }) => seq > (run.last_act?.seq ?? 0))
  const query = useRevision(run, number)
  const preview = useRef<HTMLDivElement>(null)
  const isLoaded = query.data !== undefined
  // Opened low on the screen, the pinned bar would offer Act while it covers the text.
  useEffect(() => {
    if (isLoaded) preview.current?.closest('[data-run-row]')?.scrollIntoView({ block: 'start' })
  }, [isLoaded])
  if (number === 0) return <p className="p-4 text-muted">{t('empty.title')}</p>
  return (
    <div ref={preview} className="@container rounded-b-lg">
      <Overlaps run={run} className="m-4 mb-0" />
      <Handoffs run={run} revision={number} />
      {reviews ? <EarlierReviews reviews={reviews} /> : history.error && <QueryFallback query={history} />}
      {query.data && <QuestionCards run={run} revision={query.data} />}
      {query.data ? (
        <RevisionPreview key={number} run={run} revision={query.data} loading={!reviews} onRead={show} />
      ) : (
        <QueryFallback query={query} />
      )}
    </div>
  )
}

/** A short plan, an amendment or a follow-up, read whole and approved where it is listed. */
export function PlanPreview({ run }: { run: Run }): ReactElement {
  return (
    <RevisionOnScreen run={run}>
      <Preview run={run} />
    </RevisionOnScreen>
  )
}
