'use client'

import { ChevronDown } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type FormEvent, type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Select } from '@/components/ui/field'
import { QueryFallback } from '@/components/ui/query-fallback'
import { toast } from '@/components/ui/toast'
import { changeMode } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'

const CHIP = 'inline-flex h-6 items-center gap-1 rounded-full border bg-surface px-2.5 font-medium text-ink'

function ModeForm({ run, onChanged }: { run: Run; onChanged: () => void }): ReactElement {
  const t = useTranslations('run.mode')
  const modes = useOperation('listModes', {})
  const [modeId, setModeId] = useState(run.mode_id)
  const change = useAction(changeMode, {
    onSuccess: (changed) => {
      toast.success(t('changed', { mode: changed.mode_id }))
      onChanged()
    },
  })

  function submit(event: FormEvent): void {
    event.preventDefault()
    change.mutate({ id: run.id, mode_id: modeId })
  }

  if (!modes.data) return <QueryFallback query={modes} lines={2} />
  return (
    <form onSubmit={submit}>
      <Field label={t('label')} error={change.errorMessage}>
        <Select value={modeId} onChange={(event) => setModeId(event.target.value)}>
          {modes.data.modes.map((mode) => (
            <option key={mode.id} value={mode.id}>
              {mode.allows_diff ? mode.id : `${mode.id} · ${t('noDiffs')}`}
            </option>
          ))}
        </Select>
      </Field>
      {run.phase === 'act' && (
        <Callout tone="warning" className="mt-3">
          {t('endsAct')}
        </Callout>
      )}
      <DialogActions>
        <Button type="submit" variant="primary" disabled={modeId === run.mode_id} pending={change.isPending}>
          {t('title')}
        </Button>
      </DialogActions>
    </form>
  )
}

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
    <Dialog
      title={t('title')}
      description={t('description')}
      open={open}
      onOpenChange={setOpen}
      trigger={
        <button
          type="button"
          aria-label={t('change', { mode: run.mode_id })}
          className={`${CHIP} pr-1.5 hover:bg-subtle`}
        >
          {label}
          <ChevronDown aria-hidden className="size-3.5 text-muted" />
        </button>
      }
    >
      <ModeForm run={run} onChanged={() => setOpen(false)} />
    </Dialog>
  )
}
