'use client'

import { Download, LoaderCircle, ShieldAlert, ShieldCheck, ShieldQuestionMark } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button, buttonClass } from '@/components/ui/button'
import { CopyBlock } from '@/components/ui/copy-button'
import { Dialog } from '@/components/ui/dialog'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import { operationUrl } from '@/lib/client/read'
import type { Run } from '@/lib/contracts/resources/run'
import { EraseButton } from './erase-button'
import { type Checked, useChainCheck } from './use-chain-check'

interface ChainActionsProps {
  run: Run
  onShowEvent: (seq: number) => void
}

function VerifyCommand({ tapeId }: { tapeId: string }): ReactElement {
  const key = useOperation('getSigningKey', {}, { staleTime: 'static' })
  if (!key.data) return <QueryFallback query={key} lines={2} />
  return <CopyBlock text={`actgate verify-tape ${tapeId}.tape.jsonl --key ${key.data.public_key}`} />
}

/** Says which events were checked, and opens what that does and does not prove. */
function SoundStretch({ run, checked }: { run: Run; checked: Checked }): ReactElement {
  const t = useTranslations('audit.chain')
  const range = { first: checked.after + 1, last: checked.last }
  return (
    <Dialog
      title={t('title')}
      description={t('checked', range)}
      trigger={
        <Button variant="ghost" size="sm" className="tabular-nums">
          <ShieldCheck aria-hidden className={checked.after === 0 ? 'text-success' : undefined} />
          {t('intact', range)}
        </Button>
      }
    >
      <p className="mb-3">{t('notProved')}</p>
      <VerifyCommand tapeId={run.id} />
    </Dialog>
  )
}

function ChainStatus({ run, onShowEvent }: ChainActionsProps): ReactElement {
  const t = useTranslations('audit.chain')
  const { checked, failed, retry, checkAll } = useChainCheck(run.id, run.seq)
  if (checked?.problem) {
    const seq = checked.problem.seq ?? checked.last
    return (
      <Button variant="danger" size="sm" title={checked.problem.message} onClick={() => onShowEvent(seq)}>
        <ShieldAlert aria-hidden />
        {t('broken', { seq })}
      </Button>
    )
  }
  if (failed) {
    return (
      <Button variant="ghost" size="sm" onClick={retry}>
        <ShieldQuestionMark aria-hidden />
        {t('failed')}
      </Button>
    )
  }
  if (!checked || checked.last === 0) {
    return (
      <span className="flex items-center gap-1.5 px-2 text-muted text-xs">
        <LoaderCircle aria-hidden className="size-3.5 animate-spin" />
        {t('checking')}
      </span>
    )
  }
  return (
    <>
      <SoundStretch run={run} checked={checked} />
      {checked.after > 0 && (
        <Button size="sm" onClick={checkAll}>
          {t('checkAll')}
        </Button>
      )}
    </>
  )
}

export function ChainActions({ run, onShowEvent }: ChainActionsProps): ReactElement {
  const t = useTranslations('audit.chain')
  return (
    <>
      <ChainStatus run={run} onShowEvent={onShowEvent} />
      <a
        download
        href={operationUrl('/runs/{id}/tape.jsonl', { id: run.id })}
        className={buttonClass({ size: 'sm' })}
      >
        <Download aria-hidden />
        {t('export')}
      </a>
      <EraseButton runId={run.id} />
    </>
  )
}
