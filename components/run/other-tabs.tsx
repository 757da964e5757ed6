import type { ReactElement } from 'react'
import { ChangesPanel } from '@/components/changes/changes-panel'
import { UnaccountedChanges } from '@/components/claims/unaccounted-changes'
import { ConversationPanel } from '@/components/conversation/conversation-panel'
import { ReceiptPanel } from '@/components/receipt/receipt-panel'
import type { Run } from '@/lib/contracts/resources/run'

interface OtherTabsProps {
  run: Run
  tab: 'receipt' | 'changes' | 'conversation'
  onSeeChanges: () => void
}

/** The tabs of a run's page besides its plan. */
export default function OtherTabs({ run, tab, onSeeChanges }: OtherTabsProps): ReactElement {
  if (tab === 'receipt') return <ReceiptPanel run={run} onSeeChanges={onSeeChanges} />
  if (tab === 'conversation') return <ConversationPanel run={run} />
  return (
    <>
      <UnaccountedChanges run={run} />
      <ChangesPanel run={run} />
    </>
  )
}
