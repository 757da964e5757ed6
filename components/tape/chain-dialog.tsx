import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { CopyBlock } from '@/components/ui/copy-button'
import { Dialog } from '@/components/ui/dialog'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'

interface ChainDialogProps {
  tapeId: string
  range: { first: number; last: number }
  onClose: () => void
}

function VerifyCommand({ tapeId }: { tapeId: string }): ReactElement {
  const key = useOperation('getSigningKey', {}, { staleTime: 'static' })
  if (!key.data) return <QueryFallback query={key} lines={2} />
  return <CopyBlock text={`actgate verify-tape ${tapeId}.tape.jsonl --key ${key.data.public_key}`} />
}

/** What checking a stretch of the tape does and does not prove. */
export default function ChainDialog({ tapeId, range, onClose }: ChainDialogProps): ReactElement {
  const t = useTranslations('audit.chain')
  return (
    <Dialog open title={t('title')} description={t('checked', range)} onOpenChange={onClose}>
      <p className="mb-3">{t('notProved')}</p>
      <VerifyCommand tapeId={tapeId} />
    </Dialog>
  )
}
