'use client'

import { useTranslations } from 'next-intl'
import { type FormEvent, type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Textarea } from '@/components/ui/field'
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

function ReviewForm({ onDone, ...current }: ReviewProps & { onDone: () => void }): ReactElement {
  const t = useTranslations('audit.review')
  // A repeat that arrives while the form is open has not been seen, and is not marked.
  const [{ violation, repeats }] = useState(current)
  const [note, setNote] = useState('')
  const review = useAction(reviewViolation, {
    onSuccess: ({ reviewed }) => {
      toast.success(t('done', { count: reviewed }))
      onDone()
    },
  })

  function submit(event: FormEvent): void {
    event.preventDefault()
    review.mutate({ id: violation.run_id, seq: violation.seq, repeats: repeats !== undefined, note })
  }

  return (
    <form onSubmit={submit}>
      <p className="wrap-anywhere mb-4 line-clamp-6 leading-6">
        <CodeBadge code={violation.code} />
        <Attempt violation={violation} />
      </p>
      <Field label={t('note')} error={review.errorMessage}>
        <Textarea maxLength={2000} value={note} onChange={(event) => setNote(event.target.value)} />
      </Field>
      <DialogActions>
        <Button type="submit" variant="primary" pending={review.isPending}>
          {t('submit', { count: repeats ?? 1 })}
        </Button>
      </DialogActions>
    </form>
  )
}

export function ReviewButton(props: ReviewProps): ReactElement | null {
  const t = useTranslations('audit.review')
  const [open, setOpen] = useState(false)
  if (!useCan('review')) return null
  return (
    <Dialog
      title={t('title')}
      description={t('description')}
      open={open}
      onOpenChange={setOpen}
      trigger={<Button size="sm">{t('title')}</Button>}
    >
      <ReviewForm {...props} onDone={() => setOpen(false)} />
    </Dialog>
  )
}
