'use client'

import { useTranslations } from 'next-intl'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactElement } from 'react'
import type { Run } from '@/lib/contracts/resources/run'
import { Segments } from './changes-frame'
import { NetChangePanel } from './net-change'
import { SingleEdits } from './single-edits'

const VIEWS = ['net', 'edits'] as const

export function ChangesPanel({ run }: { run: Run }): ReactElement {
  const t = useTranslations('changes.view')
  const [view, setView] = useQueryState('view', parseAsStringLiteral(VIEWS).withDefault('net'))
  const viewSwitch = (
    <Segments label={t('label')} values={VIEWS} value={view} nameOf={(each) => t(each)} onChange={setView} />
  )
  return view === 'net' ? (
    <NetChangePanel run={run} viewSwitch={viewSwitch} />
  ) : (
    <SingleEdits run={run} viewSwitch={viewSwitch} />
  )
}
