'use client'

import { Download, Eraser, LoaderCircle, ShieldAlert, ShieldCheck, ShieldQuestionMark } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button, buttonClass } from '@/components/ui/button'
import { deferred } from '@/components/ui/deferred'
import { useOpenDialog } from '@/components/ui/dialog-host'
import { operationUrl } from '@/lib/client/read'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import { type Checked, useChainCheck } from './use-chain-check'

const ChainDialog = deferred(() => import('./chain-dialog'))
const EraseDialog = deferred(() => import('./erase-dialog'))

interface ChainActionsProps {
  run: Run
  onShowEvent: (seq: number) => void
}

function SoundStretch({ run, checked }: { run: Run; checked: Checked }): ReactElement {
  const t = useTranslations('audit.chain')
  const openDialog = useOpenDialog()
  const range = { first: checked.after + 1, last: checked.last }
  return (
    <Button
      variant="ghost"
      size="sm"
      aria-haspopup="dialog"
      className="tabular-nums"
      onClick={() => openDialog((close) => <ChainDialog tapeId={run.id} range={range} onClose={close} />)}
    >
      <ShieldCheck aria-hidden className={checked.after === 0 ? 'text-success' : undefined} />
      {t('intact', range)}
    </Button>
  )
}

function EraseButton({ runId }: { runId: string }): ReactElement | null {
  const t = useTranslations('tape.erase')
  const openDialog = useOpenDialog()
  if (!useCan('administer')) return null
  return (
    <Button
      size="sm"
      title={t('title')}
      onClick={() => openDialog((close) => <EraseDialog runId={runId} onClose={close} />)}
    >
      <Eraser aria-hidden />
      <span className="max-sm:sr-only">{t('button')}</span>
    </Button>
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
