'use client'

import { FileDiff, FileText, MessagesSquare, ReceiptText } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import { type ReactElement, useState } from 'react'
import { ChangesPanel } from '@/components/changes/changes-panel'
import { useDiffLayout } from '@/components/changes/diff-layout'
import { UnaccountedChanges } from '@/components/claims/unaccounted-changes'
import { ConversationPanel } from '@/components/conversation/conversation-panel'
import { PlanPanel } from '@/components/plan/plan-panel'
import { ReceiptPanel } from '@/components/receipt/receipt-panel'
import { TapePanel } from '@/components/tape/tape-panel'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { Card, Page } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs'
import { useOperation, useRun } from '@/lib/client/queries'
import type { Run } from '@/lib/contracts/resources/run'
import { ActButtonScope } from './act-button'
import { RunHeader } from './header'
import { RunNotices } from './notices'
import { RevisionOnScreen } from './revision-on-screen'
import { SideColumn } from './side-column'
import { StopButton } from './stop-button'

const TABS = ['receipt', 'plan', 'changes', 'conversation'] as const

/** A run whose last Act ended with a result, and which waits for no new plan, opens on its receipt. */
function firstTab(run: Run): (typeof TABS)[number] {
  const hasResult = run.return_reason === 'completed' || run.return_reason === 'failed' || run.closed
  return run.phase === 'plan' && run.verdict === 'approved' && hasResult ? 'receipt' : 'plan'
}

function RunFrame({ run }: { run: Run }): ReactElement {
  const t = useTranslations()
  // The page does not change tab by itself when the run finishes.
  const [usual] = useState(() => firstTab(run))
  const [asked, setTab] = useQueryState(
    'tab',
    parseAsStringLiteral(TABS).withDefault(usual).withOptions({ clearOnDefault: false }),
  )
  const tab = asked === 'receipt' && !run.last_act ? 'plan' : asked
  const changedFiles = useOperation(
    'getNetChange',
    { id: run.id },
    { enabled: run.change_count + run.open_drift_count > 0 },
  ).data?.files.length
  const [diffLayout] = useDiffLayout()
  const [margin, setMargin] = useState<HTMLElement | null>(null)
  // Split diffs need the whole width.
  const beside = tab !== 'changes' || diffLayout === 'unified'
  return (
    <RevisionOnScreen run={run}>
      <RunHeader run={run} />
      <RunNotices run={run} onSeeChanges={() => setTab('changes')} />
      <ActButtonScope>
        <Tabs value={tab} onValueChange={(next) => setTab(next)} className="relative mt-4">
          <TabList aria-label={t('run.sections')} className="relative">
            {run.last_act && (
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
          {tab !== 'plan' && <StopButton run={run} />}
          <div
            className={cn(
              '-mt-px grid grid-cols-1 items-start gap-5 sm:mt-4',
              beside && 'lg:grid-cols-[minmax(0,1fr)_22rem]',
            )}
          >
            <TabPanel value="receipt" className="pt-0">
              <ReceiptPanel run={run} onSeeChanges={() => setTab('changes')} />
            </TabPanel>
            <TabPanel value="plan" keepMounted className="pt-0">
              <PlanPanel run={run} margin={margin} />
            </TabPanel>
            <TabPanel value="changes" className="pt-0">
              <UnaccountedChanges run={run} />
              <ChangesPanel run={run} />
            </TabPanel>
            <TabPanel value="conversation" className="pt-0">
              <ConversationPanel run={run} />
            </TabPanel>
            <SideColumn run={run} tab={tab} beside={beside} commentsRef={setMargin} />
          </div>
        </Tabs>
      </ActButtonScope>
      <div id="tape" className="mt-5 scroll-mt-4">
        <TapePanel run={run} />
      </div>
    </RevisionOnScreen>
  )
}

export function RunPage({ id }: { id: string }): ReactElement {
  // Kept for no time, or coming back to the run would start from an old revision.
  const query = useRun(id, { gcTime: 0 })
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
