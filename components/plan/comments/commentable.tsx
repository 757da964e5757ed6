'use client'

import { type MouseEvent, type ReactElement, type ReactNode, type RefObject, useState } from 'react'
import { flushSync } from 'react-dom'
import { cn } from '@/components/ui/cn'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import { type Comment, commentsOf } from './comment'
import { CommentList } from './comment-list'
import { Marks, markedLines } from './marks'
import { SelectionButton } from './selection-button'
import { PASSAGES } from './text-index'
import { Thread } from './thread'
import { newDraft, useDrafts } from './use-drafts'
import type { Picker } from './use-picker'
import { usePositions } from './use-positions'
import { useSelection } from './use-selection'

interface CommentableProps {
  runId: string
  revision: number
  text: RefObject<HTMLElement | null>
  picker: Picker
  margin: HTMLElement | null
  children: ReactNode
}

function isUnder(range: Range | undefined, { clientX, clientY }: MouseEvent): boolean {
  return [...(range?.getClientRects() ?? [])].some(
    ({ left, right, top, bottom }) =>
      clientX >= left && clientX <= right && clientY >= top && clientY <= bottom,
  )
}

/** Lays comments over the text inside it, and lists them in the margin, or underneath when there is none. */
export function Commentable({
  runId,
  revision,
  text,
  picker,
  margin,
  children,
}: CommentableProps): ReactElement {
  const canReview = useCan('review')
  const drafts = useDrafts(runId)
  const history = useOperation('listReviews', { id: runId })
  const [open, setOpen] = useState<Comment | null>(null)

  const reviews = history.data?.reviews.filter((review) => review.revision <= revision) ?? []
  const saved: Comment[] = [...reviews.flatMap(commentsOf), ...drafts.all]
  const comments = open && !saved.some(({ id }) => id === open.id) ? [...saved, { ...open, body: '' }] : saved
  const { places, index } = usePositions(text, comments)
  const lines = markedLines(comments, places)
  const openPosition = open && places.get(open.id)
  const selected = useSelection(text, commentOn)

  function commentOn(range: Range): void {
    const anchor = canReview && index()?.anchorOf(range)
    if (!anchor) return
    getSelection()?.removeAllRanges()
    // The field must have the focus before the key that opened it is typed.
    flushSync(() => {
      picker.stop()
      setOpen(newDraft(anchor))
    })
  }

  function close(returnFocus: boolean): void {
    setOpen(null)
    if (returnFocus) text.current?.focus({ preventScroll: true })
  }

  function onClick(event: MouseEvent): void {
    const { target } = event
    if (!(target instanceof Element) || target.closest('a, button') || !getSelection()?.isCollapsed) return
    const passage = picker.active && target.closest(PASSAGES)
    if (passage) {
      const range = new Range()
      range.selectNodeContents(passage)
      commentOn(range)
    } else {
      setOpen(comments.find(({ id }) => isUnder(places.get(id)?.range, event)) ?? null)
    }
  }

  return (
    <div className="max-w-208 @xl:py-6 py-4 @xl:pr-11 pr-8 @xl:pl-7 pl-4">
      <div className="relative">
        {/* biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the keyboard has the markers and the picker. */}
        <div
          onClick={onClick}
          className={cn(
            picker.active && 'cursor-pointer [&_:is(p,pre,tr,[data-heading]):hover]:bg-accent-soft',
          )}
        >
          {children}
        </div>
        <Marks lines={lines} places={places} openId={open?.id} onOpen={setOpen} />
        {canReview && selected && text.current && !open && (
          <SelectionButton range={selected} text={text.current} onClick={() => commentOn(selected)} />
        )}
        {open && openPosition && (
          <Thread
            comments={lines.find((line) => line.comments.some(({ id }) => id === open.id))?.comments ?? []}
            open={open}
            place={openPosition}
            onOpen={setOpen}
            onSave={drafts.save}
            onClose={close}
          />
        )}
      </div>
      <CommentList reviews={reviews} drafts={drafts} places={places} onOpen={setOpen} margin={margin} />
    </div>
  )
}
