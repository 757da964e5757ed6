'use client'

import { FileText } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { Fragment, type ReactElement, useId, useRef, useState } from 'react'
import { flushSync } from 'react-dom'
import { useRevisionOnScreen } from '@/components/run/revision-on-screen'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { EmptyState } from '@/components/ui/empty-state'
import { Card, EDGE_TO_EDGE } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useShortcuts } from '@/lib/client/use-shortcuts'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { Amendment } from './amendment'
import { ActBar } from './bar/act-bar'
import { usePicker } from './comments/use-picker'
import { Comparison } from './compare/comparison'
import { goTo, goToLine } from './document/lines'
import { PlanDocument } from './document/plan-document'
import { Handoffs } from './handoffs'
import { type PlanView, Toolbar } from './toolbar'
import { useRevision } from './use-revision'

function NoPlan(): ReactElement {
  const t = useTranslations('plan')
  const reasonId = useId()
  return (
    <Card className={EDGE_TO_EDGE}>
      <EmptyState icon={FileText} title={t('empty.title')} description={t('empty.description')} />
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

/** `margin` is the place beside the plan for its comments, where the page has one. */
export function PlanPanel({ run, margin }: { run: Run; margin: HTMLElement | null }): ReactElement {
  const t = useTranslations('plan')
  const canReview = useCan('review')
  const [number, show] = useRevisionOnScreen(run)
  const [from, setFrom] = useState<number | null>(null)
  const query = useRevision(run, number)
  const panel = useRef<HTMLElement>(null)
  const text = useRef<HTMLElement>(null)
  const picker = usePicker(text)
  const revision = query.data

  useShortcuts({ c: () => canReview && text.current?.offsetParent && picker.start() })

  function setView(view: PlanView): void {
    picker.stop()
    show(view.revision)
    setFrom(view.from)
  }

  function startOver(view: PlanView): void {
    flushSync(() => setView(view))
    goTo(panel.current)
  }

  function showLine(line: number): void {
    flushSync(() => setFrom(null))
    goToLine(text.current, line)
  }

  if (number === 0) return <NoPlan />
  return (
    <section ref={panel} aria-label={t('title')} className="scroll-mt-16 outline-none">
      <h2 className="sr-only">{t('title')}</h2>
      <Toolbar run={run} view={{ revision: number, from }} markdown={revision?.markdown} onView={setView} />
      <Card className={cn('@container', EDGE_TO_EDGE)}>
        <Handoffs
          run={run}
          revision={number}
          onCompare={(base, answer) => setView({ revision: answer, from: base })}
        />
        {revision ? (
          <Fragment key={number}>
            <Amendment run={run} revision={revision} />
            {from !== null && <Comparison run={run} from={from} to={revision} />}
            <div hidden={from !== null}>
              <PlanDocument
                runId={run.id}
                revision={revision}
                text={text}
                picker={picker}
                margin={from === null ? margin : null}
              />
            </div>
            <ActBar
              run={run}
              revision={revision}
              picker={from === null ? picker : undefined}
              onGo={showLine}
              onRead={(newest) => startOver({ revision: newest, from: null })}
              onCompare={(newest) => startOver({ revision: newest, from: number })}
            />
          </Fragment>
        ) : (
          <QueryFallback query={query} lines={6} />
        )}
      </Card>
    </section>
  )
}
