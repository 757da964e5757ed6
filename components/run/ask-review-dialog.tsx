'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Field, Select } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { toast } from '@/components/ui/toast'
import { requestReview } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useViewer } from '@/lib/client/viewer'

export default function AskReviewDialog({
  runId,
  onClose,
}: {
  runId: string
  onClose: () => void
}): ReactElement {
  const t = useTranslations('approvals.ask')
  const viewer = useViewer()
  const reviewers = useOperation('listReviewers', { id: runId }).data?.reviewers.filter(
    ({ id }) => id !== viewer.id,
  )
  const ask = useAction(requestReview, {
    onSuccess({ asked_reviewers }, { reviewer }) {
      toast.success(
        t('done', { name: asked_reviewers.find(({ email }) => email === reviewer)?.name ?? reviewer }),
      )
      onClose()
    },
  })
  return (
    <FormDialog
      title={t('title')}
      description={t('description')}
      submitLabel={t('submit')}
      action={ask}
      disabled={!reviewers?.length}
      onSubmit={(form) => ask.mutate({ id: runId, reviewer: formText(form, 'reviewer') })}
      onClose={onClose}
    >
      <Field label={t('reviewer')} error={reviewers?.length === 0 && t('nobody')}>
        <Select name="reviewer">
          {reviewers?.map(({ id, name, email }) => (
            <option key={id} value={email}>{`${name} · ${email}`}</option>
          ))}
        </Select>
      </Field>
    </FormDialog>
  )
}
