'use client'

import { FileText } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { Fragment, type ReactElement, useId, useRef } from 'react'
import { flushSync } from 'react-dom'
import { useRevisionOnScreen } from '@/components/run/revision-on-screen'
import { useReadMark } from '@/components/run/use-read-mark'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { deferred } from '@/components/ui/deferred'
import { EmptyState } from '@/components/ui/empty-state'
import { Card, EDGE_TO_EDGE } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { SkeletonLines } from '@/components/ui/skeleton'
import { useShortcuts } from '@/lib/client/use-shortcuts'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { Amendment } from './amendment'
import { ActBar } from './bar/act-bar'
import { usePicker } from './comments/use-picker'
import { Comparison } from './compare/comparison'
import { goTo, goToLine } from './document/lines'
import { PlanDocument } from './document/plan-document'
import { useLayout } from './document/use-layout'
import { usePlanEdits } from './edit/use-plan-edits'
import { Handoffs } from './handoffs'
import { QuestionCards } from './questions/question-cards'
import { type PlanView, Toolbar } from './toolbar'
import { useRevision } from './use-revision'

const PlanEditor = deferred(
  () => import('./edit/plan-editor'),
  () => <SkeletonLines lines={6} />,
)

function NoPlan({ isWatched }: { isWatched: boolean }): ReactElement {
  const t = useTranslations('plan')
  const reasonId = useId()
  return (
    <Card className={EDGE_TO_EDGE}>
      <EmptyState
        icon={FileText}
        title={t('empty.title')}
        description={t(isWatched ? 'empty.watched' : 'empty.description')}
      />
      <div className="flex items-center justify-between gap-4 border-t px-4 py-3">
        <p id={reasonId} className="text-muted text-xs">
          {t('obstacles.no_plan')}
        </p>
        <Button variant="primary" disabled aria-describedby={reasonId} className="min-w-20">
          {t('bar.act')}
        </Button>
      </div>
    </Card>
  )
}

interface PlanPanelProps {
  run: Run
  /** The place beside the plan for its comments, where the page has one. */
  margin: HTMLElement | null
  /** True while another tab of the page is open. */
  isHidden: boolean
}

export function PlanPanel({ run, margin, isHidden }: PlanPanelProps): ReactElement {
  const t = useTranslations('plan')
  const canReview = useCan('review')
  const { revision: number, from, show } = useRevisionOnScreen()
  const query = useRevision(run, number)
  const compared = useRevision(run, from ?? 0)
  const newestKnown = Math.max(useReadMark(run.id)[0]?.revision ?? 0, run.last_act?.revision ?? 0)
  const [edits, setEdits] = usePlanEdits(run.id)
  const isEditing = canReview && edits !== null
  const panel = useRef<HTMLElement>(null)
  const text = useRef<HTMLElement>(null)
  const picker = usePicker(text)
  const revision = query.data
  const layout = useLayout(revision)

  useShortcuts({ c: () => canReview && text.current?.offsetParent && picker.start() })

  function setView(view: PlanView): void {
    picker.stop()
    show(view.revision, view.from)
  }

  function startOver(view: PlanView): void {
    flushSync(() => setView(view))
    goTo(panel.current)
  }

  function showLine(line: number): void {
    flushSync(() => show(number))
    goToLine(text.current, line)
  }

  if (number === 0) return <NoPlan isWatched={run.project.enforcement === 'watch' && run.allows_diff} />
  return (
    <section ref={panel} aria-label={t('title')} className="scroll-mt-16 outline-none">
      <h2 className="sr-only">{t('title')}</h2>
      {!isEditing && (
        <Toolbar
          run={run}
          view={{ revision: number, from }}
          markdown={revision?.markdown}
          onView={setView}
          onEdit={canReview ? () => setEdits({ texts: {}, before: {} }) : undefined}
        />
      )}
      <Card className={cn('@container', EDGE_TO_EDGE)}>
        <Handoffs
          run={run}
          revision={number}
          onCompare={(base, answer) => setView({ revision: answer, from: base })}
        />
        {!revision && <QueryFallback query={query} lines={6} />}
        {revision && isEditing && (
          <PlanEditor
            run={run}
            revision={revision}
            onShow={(next) => startOver({ revision: next, from: null })}
          />
        )}
        {revision && !isEditing && (
          <Fragment key={number}>
            <QuestionCards run={run} revision={revision} />
            <Amendment run={run} revision={revision} />
            {from !== null && <Comparison run={run} from={from} to={revision} />}
            <div hidden={from !== null}>
              {layout.data ? (
                <PlanDocument
                  runId={run.id}
                  revision={number}
                  layout={layout.data}
                  text={text}
                  picker={picker}
                  margin={from === null ? margin : null}
                />
              ) : (
                <QueryFallback query={layout} lines={6} />
              )}
            </div>
            <ActBar
              run={run}
              revision={revision}
              loading={!layout.data || (from !== null && !compared.data)}
              isHidden={isHidden}
              isOnlyCompared={from !== null && !(from < number && from <= newestKnown)}
              picker={from === null ? picker : undefined}
              onGo={showLine}
              onRead={(newest) => startOver({ revision: newest, from: null })}
              onCompare={(newest, base) => startOver({ revision: newest, from: base })}
            />
          </Fragment>
        )}
      </Card>
    </section>
  )
}
