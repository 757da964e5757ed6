'use client'

import { MessageSquare, MessageSquareMore } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useEffect } from 'react'
import { cn } from '@/components/ui/cn'
import type { Comment } from './comment'
import type { CommentPositions } from './use-positions'

export interface MarkedLine {
  top: number
  first: Comment
  comments: Comment[]
}

const MARKER_PX = 24
const HIGHLIGHTS = `
::highlight(comment-sent) { background-color: color-mix(in srgb, #f5b400 26%, transparent) }
::highlight(comment-draft) { background-color: color-mix(in srgb, #6b70f0 22%, transparent) }
::highlight(comment-open) { background-color: color-mix(in srgb, #6b70f0 16%, transparent) }`

/** Comments that lie too close for a marker each share one. */
export function markedLines(comments: readonly Comment[], places: CommentPositions): MarkedLine[] {
  const lines: MarkedLine[] = []
  for (const comment of comments) {
    const top = places.get(comment.id)?.top
    if (top === undefined) continue
    const line = lines.find((other) => Math.abs(other.top - top) < MARKER_PX)
    if (line) line.comments.push(comment)
    else lines.push({ top, first: comment, comments: [comment] })
  }
  return lines.sort((one, other) => one.top - other.top)
}

interface MarksProps {
  lines: MarkedLine[]
  places: CommentPositions
  openId: string | undefined
  onOpen: (comment: Comment) => void
}

/** The browser paints the highlights and the markers lie in the margin, so a new comment moves no text. */
export function Marks({ lines, places, openId, onOpen }: MarksProps): ReactElement {
  const t = useTranslations('plan.comments')

  useEffect(() => {
    if (!CSS.highlights) return
    const comments = lines.flatMap((line) => line.comments)
    const groups = Object.entries({
      'comment-sent': comments.filter(({ review }) => review),
      'comment-draft': comments.filter(({ review }) => !review),
      'comment-open': comments.filter(({ id }) => id === openId),
    })
    for (const [name, group] of groups) {
      CSS.highlights.set(name, new Highlight(...group.flatMap(({ id }) => places.get(id)?.range ?? [])))
    }
    return () => {
      for (const [name] of groups) CSS.highlights.delete(name)
    }
  }, [lines, places, openId])

  return (
    <>
      <style>{HIGHLIGHTS}</style>
      {lines.map(({ top, first, comments }) => {
        const hasDraft = comments.some(({ review }) => !review)
        const Icon = hasDraft ? MessageSquareMore : MessageSquare
        return (
          <button
            key={first.id}
            type="button"
            aria-label={t('marker', { count: comments.length })}
            aria-haspopup="dialog"
            onClick={() => onOpen(first)}
            style={{ top: top - 3 }}
            className={cn(
              'absolute left-full @xl:ml-2 ml-0.5 grid size-6 scroll-mb-48 place-items-center rounded-full font-semibold text-xs',
              hasDraft ? 'bg-accent-soft text-accent' : 'bg-warning-soft text-warning',
            )}
          >
            {comments.length > 1 ? comments.length : <Icon aria-hidden className="size-3.5" />}
          </button>
        )
      })}
    </>
  )
}
