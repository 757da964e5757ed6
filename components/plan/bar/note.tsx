'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { Textarea } from '@/components/ui/field'
import type { ReviewAction, ReviewActions } from './use-review-actions'

interface NoteProps {
  actions: ReviewActions
  /** A narrow bar folds the note away. */
  open: boolean
  isNewest: boolean
  onPress: (verdict: ReviewAction) => void
}

/** The note, and the two ways to answer without approving. */
export function Note({ actions, open, isNewest, onPress }: NoteProps): ReactElement {
  const t = useTranslations('plan.bar')
  const field = useRef<HTMLTextAreaElement>(null)
  const [asking, setAsking] = useState(false)
  const { pending, hasWords } = actions

  function requestChanges(): void {
    setAsking(!hasWords)
    if (hasWords) onPress('request_changes')
    else field.current?.focus()
  }

  return (
    <div
      className={cn(
        'flex min-w-0 @xl:flex-1 items-end gap-2 @max-xl:order-first @max-xl:basis-full @max-xl:flex-wrap',
        !open && '@max-xl:hidden',
      )}
    >
      <Textarea
        ref={field}
        rows={1}
        aria-label={t('note')}
        placeholder={asking ? t('sayWhat') : t('notePlaceholder')}
        value={actions.note}
        onChange={(event) => actions.setNote(event.target.value)}
        className="max-h-32 @xl:min-h-8 @xl:w-0 @xl:flex-1 resize-none @xl:py-[0.3125rem] placeholder:truncate"
      />
      {hasWords && (
        <Button
          disabled={pending !== null}
          pending={pending === 'comment'}
          onClick={() => onPress('comment')}
          className="@max-xl:flex-1"
        >
          {t('send')}
        </Button>
      )}
      <Button
        disabled={pending !== null || !isNewest}
        pending={pending === 'request_changes'}
        onClick={requestChanges}
        className="@max-xl:flex-1"
      >
        {t('requestChanges')}
      </Button>
    </div>
  )
}
