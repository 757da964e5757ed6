'use client'

import { Download } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactElement } from 'react'
import { buttonClass } from '@/components/ui/button'
import { Page, PageHeader } from '@/components/ui/layout'
import { Tab, TabList, TabPanel, Tabs } from '@/components/ui/tabs'
import { operationUrl } from '@/lib/client/read'
import { AdministrationTape } from './administration-tape'
import { Approvals } from './approvals'
import { usePeriodQuery, useViolationQuery } from './use-filters'
import { Violations } from './violations/violations'

const TABS = ['violations', 'approvals', 'administration'] as const

export function AuditPage(): ReactElement {
  const t = useTranslations('audit')
  const [tab, setTab] = useQueryState(
    'tab',
    parseAsStringLiteral(TABS).withDefault('violations').withOptions({ history: 'push' }),
  )
  const exports = {
    violations: operationUrl('/violations.csv', useViolationQuery()),
    approvals: operationUrl('/approvals.csv', usePeriodQuery()),
    administration: operationUrl('/administration/tape.jsonl', {}),
  }
  return (
    <Page className="max-w-6xl">
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={
          <a download href={exports[tab]} className={buttonClass()}>
            <Download aria-hidden />
            {tab === 'administration' ? t('chain.export') : t('exportCsv')}
          </a>
        }
      />
      <Tabs value={tab} onValueChange={(value) => setTab(value)}>
        <TabList aria-label={t('title')}>
          {TABS.map((each) => (
            <Tab key={each} value={each}>
              {t(`tabs.${each}`)}
            </Tab>
          ))}
        </TabList>
        <TabPanel value="violations">
          <Violations />
        </TabPanel>
        <TabPanel value="approvals">
          <Approvals />
        </TabPanel>
        <TabPanel value="administration">
          <AdministrationTape />
        </TabPanel>
      </Tabs>
    </Page>
  )
}
