'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Callout } from '@/components/ui/callout'
import { Field, Select } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { QueryFallback } from '@/components/ui/query-fallback'
import { toast } from '@/components/ui/toast'
import { changeMode } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import type { Run } from '@/lib/contracts/resources/run'

export default function ModeDialog({ run, onClose }: { run: Run; onClose: () => void }): ReactElement {
  const t = useTranslations('run.mode')
  const modes = useOperation('listModes', {})
  const [modeId, setModeId] = useState(run.mode_id)
  const change = useAction(changeMode, {
    onSuccess: (changed) => {
      toast.success(t('changed', { mode: changed.mode_id }))
      onClose()
    },
  })
  return (
    <FormDialog
      title={t('title')}
      description={t('description')}
      submitLabel={t('title')}
      disabled={modeId === run.mode_id}
      action={change}
      onSubmit={() => change.mutate({ id: run.id, mode_id: modeId })}
      onClose={onClose}
    >
      {modes.data ? (
        <Field label={t('label')}>
          <Select value={modeId} onChange={(event) => setModeId(event.target.value)}>
            {modes.data.modes.map((mode) => (
              <option key={mode.id} value={mode.id}>
                {mode.allows_diff ? mode.id : `${mode.id} · ${t('noDiffs')}`}
              </option>
            ))}
          </Select>
        </Field>
      ) : (
        <QueryFallback query={modes} lines={2} />
      )}
      {run.phase === 'act' && <Callout tone="warning">{t('endsAct')}</Callout>}
    </FormDialog>
  )
}
