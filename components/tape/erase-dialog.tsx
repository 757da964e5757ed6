'use client'

import { useQueryClient } from '@tanstack/react-query'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Callout } from '@/components/ui/callout'
import { Field, Textarea } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { toast } from '@/components/ui/toast'
import { eraseText } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'

export default function EraseDialog({
  runId,
  onClose,
}: {
  runId: string
  onClose: () => void
}): ReactElement {
  const t = useTranslations('tape.erase')
  const client = useQueryClient()
  const erase = useAction(eraseText, {
    onSuccess({ seq, events }) {
      if (seq === null) return
      toast.success(t('done', { count: events.length }))
      onClose()
      // Events and diffs are otherwise read only once.
      void client.resetQueries()
    },
  })
  return (
    <FormDialog
      title={t('title')}
      description={t('description')}
      submitLabel={t('submit')}
      variant="danger"
      action={erase}
      onSubmit={(form) => erase.mutate({ id: runId, text: formText(form, 'text') })}
      onClose={onClose}
    >
      <Field label={t('text')} description={t('help')} error={erase.data?.seq === null && t('notFound')}>
        <Textarea
          required
          name="text"
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          className="font-mono"
        />
      </Field>
      <Callout tone="warning">{t('warning')}</Callout>
    </FormDialog>
  )
}
