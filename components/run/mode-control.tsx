'use client'

import { ChevronDown } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { deferred } from '@/components/ui/deferred'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'

const ModeDialog = deferred(() => import('./mode-dialog'))

const CHIP = 'inline-flex h-6 items-center gap-1 rounded-full border bg-surface px-2.5 font-medium text-ink'

export function ModeControl({ run }: { run: Run }): ReactElement {
  const t = useTranslations('run.mode')
  const canReview = useCan('review')
  const [open, setOpen] = useState(false)
  const label = (
    <>
      <span>{run.mode_id}</span>
      {!run.allows_diff && <span className="font-normal text-muted">· {t('noDiffs')}</span>}
    </>
  )
  if (!canReview) return <span className={CHIP}>{label}</span>
  return (
    <>
      <button
        type="button"
        aria-haspopup="dialog"
        aria-label={t('change', { mode: run.mode_id })}
        onClick={() => setOpen(true)}
        className={`${CHIP} pr-1.5 hover:bg-subtle`}
      >
        {label}
        <ChevronDown aria-hidden className="size-3.5 text-muted" />
      </button>
      {open && <ModeDialog run={run} onClose={() => setOpen(false)} />}
    </>
  )
}
