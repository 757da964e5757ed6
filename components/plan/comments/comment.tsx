'use client'

import { useTranslations } from 'next-intl'
import type { KeyboardEvent, ReactElement, ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Textarea } from '@/components/ui/field'
import { RelativeTime } from '@/components/ui/time'
import { isComposing } from '@/lib/client/use-shortcuts'
import type { Review } from '@/lib/contracts/resources/review'
import type { Draft } from './use-drafts'

/** A draft, or with its `review` one that was sent. */
export interface Comment extends Draft {
  review?: Review
}

export function commentsOf(review: Review): Comment[] {
  return review.comments.map((comment, index) => ({ ...comment, id: `${review.seq}-${index}`, review }))
}

export function Byline({ review, children }: { review?: Review; children?: ReactNode }): ReactElement {
  const t = useTranslations('plan.comments')
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted text-xs">
      {review ? (
        <>
          <span className="font-medium text-ink">
            <Revealed text={review.reviewer.name} />
          </span>
          <RelativeTime value={review.created_at} />
        </>
      ) : (
        <Badge tone="accent">{t('draft')}</Badge>
      )}
      {children}
    </div>
  )
}

export function Words({ text }: { text: string }): ReactElement {
  return (
    <p className="whitespace-pre-wrap leading-relaxed">
      <Revealed text={text} />
    </p>
  )
}

interface DraftEditorProps {
  draft: Draft
  onChange: (draft: Draft) => void
  onDelete: () => void
  onDone: () => void
}

/** Every key is saved as it is typed, so leaving in any way loses nothing. */
export function DraftEditor({ draft, onChange, onDelete, onDone }: DraftEditorProps): ReactElement {
  const t = useTranslations('plan.comments')

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || isComposing(event.nativeEvent)) return
    // A phone has no Shift, so there Enter starts a new line.
    if (matchMedia('(pointer: coarse)').matches) return
    event.preventDefault()
    onDone()
  }

  return (
    <div className="space-y-2">
      <Textarea
        aria-label={t('label')}
        placeholder={t('placeholder')}
        value={draft.body}
        onChange={(event) => onChange({ ...draft, body: event.target.value })}
        onKeyDown={onKeyDown}
        onFocus={({ target }) => target.setSelectionRange(target.value.length, target.value.length)}
      />
      <div className="flex items-center gap-1.5">
        <p className="min-w-0 flex-1 text-muted text-xs">{t('kept')}</p>
        <Button size="sm" variant="ghost" onClick={onDelete}>
          {t('delete')}
        </Button>
        <Button size="sm" onClick={onDone}>
          {t('done')}
        </Button>
      </div>
    </div>
  )
}
