'use client'

import { FileDiff, FileText, MessagesSquare, ReceiptText } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import { type ReactElement, useState } from 'react'
import { useDiffLayout } from '@/components/changes/diff-layout'
import type { PlanLayout } from '@/components/plan/document/layout'
import { usePlanEdits } from '@/components/plan/edit/use-plan-edits'
import { PlanPanel } from '@/components/plan/plan-panel'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { deferred } from '@/components/ui/deferred'
import { Card, Page } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { SkeletonCard } from '@/components/ui/skeleton'
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs'
import { useOperation } from '@/lib/client/queries'
import type { Run } from '@/lib/contracts/resources/run'
import { ActButtonScope } from './act-button'
import { RunHeader } from './header'
import { RunNotices } from './notices'
import { RevisionOnScreen } from './revision-on-screen'
import { SideColumn } from './side-column'
import { StopButton } from './stop-button'
import { TapeSection } from './tape-section'
import { type FirstReads, useFirstReads } from './use-first-reads'

const OtherTabs = deferred(
  () => import('./other-tabs'),
  () => <SkeletonCard />,
)

const TABS = ['receipt', 'plan', 'changes', 'conversation'] as const

/** A run whose last Act ended with a result, and which waits for no new plan, opens on its receipt. So does one that was only watched. */
function firstTab(run: Run): (typeof TABS)[number] {
  if (run.plan === null && run.change_count > 0) return 'receipt'
  const hasResult = run.return_reason === 'completed' || run.return_reason === 'failed' || run.closed
  return run.phase === 'plan' && run.verdict === 'approved' && hasResult ? 'receipt' : 'plan'
}

function RunFrame({ run }: { run: Run }): ReactElement {
  const t = useTranslations()
  // The page does not change tab by itself when the run finishes.
  const [usual] = useState(() => firstTab(run))
  const [asked, setAsked] = useQueryState(
    'tab',
    parseAsStringLiteral(TABS).withDefault(usual).withOptions({ clearOnDefault: false }),
  )
  const hasReceipt = run.last_act !== null || run.change_count > 0
  const tab = asked === 'receipt' && !hasReceipt ? 'plan' : asked
  function setTab(next: (typeof TABS)[number]): void {
    // Otherwise a reload would scroll to the tape, and not show the tab.
    if (location.hash) history.replaceState(null, '', location.pathname + location.search)
    void setAsked(next)
  }
  const changedFiles = useOperation(
    'getNetChange',
    { id: run.id },
    { enabled: run.change_count + run.open_drift_count > 0 },
  ).data?.files.length
  const [planEdits] = usePlanEdits(run.id)
  const showsStop = run.act !== null && (tab !== 'plan' || planEdits !== null)
  const [diffLayout] = useDiffLayout()
  const [margin, setMargin] = useState<HTMLElement | null>(null)
  // Split diffs need the whole width.
  const beside = tab !== 'changes' || diffLayout === 'unified'
  return (
    <RevisionOnScreen run={run}>
      <RunHeader run={run} />
      <RunNotices run={run} tab={tab} onTab={setTab} />
      <ActButtonScope>
        <Tabs value={tab} onValueChange={(next) => setTab(next)} className="relative mt-4">
          <TabList
            aria-label={t('run.sections')}
            className={cn('relative', showsStop && 'max-sm:mr-11 max-sm:gap-0 max-sm:*:px-1.5')}
          >
            {hasReceipt && (
              <Tab value="receipt">
                <ReceiptText aria-hidden className="max-sm:hidden" />
                {t('receipt.title')}
              </Tab>
            )}
            <Tab value="plan">
              <FileText aria-hidden className="max-sm:hidden" />
              {t('plan.title')}
            </Tab>
            <Tab value="changes">
              <FileDiff aria-hidden className="max-sm:hidden" />
              {t('changes.title')}
              {changedFiles ? <Badge>{changedFiles}</Badge> : null}
            </Tab>
            <Tab value="conversation">
              <MessagesSquare aria-hidden className="max-sm:hidden" />
              {t('conversation.title')}
            </Tab>
          </TabList>
          {showsStop && <StopButton run={run} />}
          <div
            className={cn(
              '-mt-px grid grid-cols-1 items-start gap-5 sm:mt-4',
              beside && 'lg:grid-cols-[minmax(0,1fr)_22rem]',
            )}
          >
            <TabPanel value="plan" keepMounted className="pt-0">
              <PlanPanel run={run} margin={margin} isHidden={tab !== 'plan'} />
            </TabPanel>
            {tab !== 'plan' && (
              <TabPanel key={tab} value={tab} className="pt-0">
                <OtherTabs run={run} tab={tab} onSeeChanges={() => setTab('changes')} />
              </TabPanel>
            )}
            <SideColumn run={run} tab={tab} beside={beside} commentsRef={setMargin} />
          </div>
        </Tabs>
      </ActButtonScope>
      <TapeSection run={run} />
    </RevisionOnScreen>
  )
}

export function RunPage({ first, layout }: { first: FirstReads; layout: PlanLayout | null }): ReactElement {
  const { id } = first.getRun
  const query = useFirstReads(first, layout)
  return (
    <Page wide className="pt-4 sm:pt-5">
      {query.data ? (
        <RunFrame key={id} run={query.data} />
      ) : (
        <Card>
          <QueryFallback query={query} lines={6} />
        </Card>
      )}
    </Page>
  )
}
