'use client'

import { FileDiff, FileText, MessagesSquare } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactElement } from 'react'
import { ChangesPanel } from '@/components/changes/changes-panel'
import { UnaccountedChanges } from '@/components/claims/unaccounted-changes'
import { ConversationPanel } from '@/components/conversation/conversation-panel'
import { PlanPanel } from '@/components/plan/plan-panel'
import { ProgressPanel } from '@/components/progress/progress-panel'
import { TapePanel } from '@/components/tape/tape-panel'
import { Badge } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import { Card, Page } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs'
import { useRun } from '@/lib/client/queries'
import type { Run } from '@/lib/contracts/resources/run'
import { ActButtonScope } from './act-button'
import { RunHeader } from './header'
import { RunNotices } from './notices'
import { RevisionOnScreen } from './revision-on-screen'

const TABS = ['plan', 'changes', 'conversation'] as const

function RunFrame({ run }: { run: Run }): ReactElement {
  const t = useTranslations()
  const [tab, setTab] = useQueryState('tab', parseAsStringLiteral(TABS).withDefault('plan'))
  // Diffs need the whole width; on a phone, a run in Act leads with its progress.
  const beside = tab !== 'changes'
  const progressFirst = tab === 'plan' && run.phase === 'act'
  return (
    <RevisionOnScreen run={run}>
      <RunHeader run={run} />
      <RunNotices run={run} onSeeChanges={() => setTab('changes')} />
      <ActButtonScope>
        <Tabs value={tab} onValueChange={(next) => setTab(next)} className="mt-4">
          <TabList aria-label={t('run.sections')}>
            <Tab value="plan">
              <FileText aria-hidden className="max-sm:hidden" />
              {t('plan.title')}
            </Tab>
            <Tab value="changes">
              <FileDiff aria-hidden className="max-sm:hidden" />
              {t('changes.title')}
              {run.change_count > 0 && <Badge>{run.change_count}</Badge>}
            </Tab>
            <Tab value="conversation">
              <MessagesSquare aria-hidden className="max-sm:hidden" />
              {t('conversation.title')}
            </Tab>
          </TabList>
          <div
            className={cn(
              'mt-5 grid grid-cols-1 items-start gap-5',
              beside && 'lg:grid-cols-[minmax(0,1fr)_22rem]',
            )}
          >
            <TabPanel value="plan" keepMounted className="pt-0">
              <PlanPanel run={run} />
            </TabPanel>
            <TabPanel value="changes" className="pt-0">
              <UnaccountedChanges run={run} />
              <ChangesPanel run={run} />
            </TabPanel>
            <TabPanel value="conversation" className="pt-0">
              <ConversationPanel run={run} />
            </TabPanel>
            <div
              id="progress"
              className={cn(
                'scroll-mt-4',
                beside && 'lg:sticky lg:top-4 lg:max-h-[calc(100dvh-2rem)] lg:overflow-y-auto',
                progressFirst && 'max-lg:order-first',
              )}
            >
              <ProgressPanel run={run} />
            </div>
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
