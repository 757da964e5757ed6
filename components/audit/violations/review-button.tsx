'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Button } from '@/components/ui/button'
import { useOpenDialog } from '@/components/ui/dialog-host'
import { Field, Textarea } from '@/components/ui/field'
import { FormDialog, formText } from '@/components/ui/form-dialog'
import { toast } from '@/components/ui/toast'
import { reviewViolation } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { Violation } from '@/lib/contracts/resources/audit'
import { Attempt } from './attempt'
import { CodeBadge } from './code-badge'

interface ReviewProps {
  violation: Violation
  /** How many of its group are unreviewed. Leave it out to mark this one alone. */
  repeats?: number
}

/** The dialog reviews the violations that were listed when it opened. A repeat that arrives later stays unreviewed. */
function ReviewDialog({ violation, repeats, onClose }: ReviewProps & { onClose: () => void }): ReactElement {
  const t = useTranslations('audit.review')
  const review = useAction(reviewViolation, {
    onSuccess: ({ reviewed }) => {
      toast.success(t('done', { count: reviewed }))
      onClose()
    },
  })
  const input = { id: violation.run_id, seq: violation.seq, repeats: repeats !== undefined }
  return (
    <FormDialog
      title={t('title')}
      description={t('description')}
      submitLabel={t('submit', { count: repeats ?? 1 })}
      action={review}
      onSubmit={(form) => review.mutate({ ...input, note: formText(form, 'note') })}
      onClose={onClose}
    >
      <p className="wrap-anywhere line-clamp-6 leading-6">
        <CodeBadge code={violation.code} />
        <Attempt violation={violation} />
      </p>
      <Field label={t('note')}>
        <Textarea name="note" maxLength={2000} />
      </Field>
    </FormDialog>
  )
}

export function ReviewButton(props: ReviewProps): ReactElement | null {
  const t = useTranslations('audit.review')
  const openDialog = useOpenDialog()
  if (!useCan('review')) return null
  return (
    <Button
      size="sm"
      aria-haspopup="dialog"
      onClick={() => openDialog((close) => <ReviewDialog {...props} onClose={close} />)}
    >
      {t('title')}
    </Button>
  )
}
