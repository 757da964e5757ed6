'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Field, Textarea } from '@/components/ui/field'
import { FormDialog } from '@/components/ui/form-dialog'
import { useAction } from '@/lib/client/use-action'
import { dismissHandoff } from '@/lib/transport/actions/runs'

export default function DismissDialog({
  runId,
  onClose,
}: {
  runId: string
  onClose: () => void
}): ReactElement {
  const t = useTranslations('plan.handoff')
  const [reason, setReason] = useState('')
  const dismiss = useAction(dismissHandoff, { onSuccess: onClose })
  return (
    <FormDialog
      title={t('dismissTitle')}
      description={t('dismissDescription')}
      submitLabel={t('dismiss')}
      disabled={reason.trim() === ''}
      action={dismiss}
      onSubmit={() => dismiss.mutate({ id: runId, reason })}
      onClose={onClose}
    >
      <Field label={t('reason')}>
        <Textarea value={reason} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </FormDialog>
  )
}
