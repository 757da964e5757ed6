'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react'
import { Button } from '@/components/ui/button'
import { isComposing } from '@/lib/client/use-shortcuts'
import { useCan } from '@/lib/client/viewer'
import { Byline, type Comment, DraftEditor, Words } from './comment'
import { type Draft, newDraft } from './use-drafts'
import type { CommentPosition } from './use-positions'

interface ThreadProps {
  /** The comments on one line of the text. */
  comments: Comment[]
  open: Comment
  place: CommentPosition
  onOpen: (comment: Comment) => void
  onSave: (draft: Draft) => void
  onClose: (returnFocus: boolean) => void
}

export function Thread({ comments, open, place, onOpen, onSave, onClose }: ThreadProps): ReactElement {
  const t = useTranslations('plan.comments')
  const canReview = useCan('review')
  const popup = useRef<HTMLDivElement>(null)

  // biome-ignore lint/correctness/useExhaustiveDependencies: each comment that opens takes the focus.
  useLayoutEffect(() => {
    const field = popup.current?.querySelector('textarea') ?? popup.current
    field?.focus({ preventScroll: true })
    popup.current?.scrollIntoView({ block: 'nearest' })
  }, [open.id])

  const closeIfOutside = useEffectEvent(({ target }: Event): void => {
    if (target instanceof Node && !popup.current?.contains(target)) onClose(false)
  })
  useEffect(() => {
    const listening = new AbortController()
    for (const type of ['pointerdown', 'focusin']) {
      document.addEventListener(type, (event) => closeIfOutside(event), { signal: listening.signal })
    }
    return () => listening.abort()
  }, [])

  function remove(draft: Draft): void {
    onSave({ ...draft, body: '' })
    onClose(true)
  }

  return (
    <div
      ref={popup}
      role="dialog"
      aria-label={t('thread')}
      tabIndex={-1}
      style={{ top: place.bottom, left: `clamp(0px, ${place.left}px, 100% - 24rem)` }}
      onKeyDown={(event) => event.key === 'Escape' && !isComposing(event.nativeEvent) && onClose(true)}
      className="absolute z-10 mt-2 w-[min(24rem,100%+0.75rem)] scroll-mb-48 divide-y rounded-lg border border-line-strong bg-surface shadow-popup outline-none"
    >
      {comments.map((comment) => (
        <div key={comment.id} className="space-y-1 p-3">
          {comment.id === open.id && !comment.review ? (
            <DraftEditor
              draft={comment}
              onChange={onSave}
              onDelete={() => remove(comment)}
              onDone={() => onClose(true)}
            />
          ) : (
            <>
              <Byline review={comment.review}>
                {canReview && (
                  <Button
                    size="sm"
                    variant="ghost"
                    onClick={() => onOpen(comment.review ? newDraft(comment) : comment)}
                    className="-my-1 ml-auto"
                  >
                    {comment.review ? t('reply') : t('edit')}
                  </Button>
                )}
              </Byline>
              <Words text={comment.body} />
            </>
          )}
        </div>
      ))}
    </div>
  )
}
