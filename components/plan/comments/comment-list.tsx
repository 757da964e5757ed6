'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useRef, useState } from 'react'
import { createPortal, flushSync } from 'react-dom'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Kbd } from '@/components/ui/kbd'
import { Section } from '@/components/ui/layout'
import { useCan } from '@/lib/client/viewer'
import type { Review } from '@/lib/contracts/resources/review'
import { Byline, type Comment, commentsOf, DraftEditor, Words } from './comment'
import type { Draft, Drafts } from './use-drafts'
import type { CommentPositions } from './use-positions'

interface Placed {
  places: CommentPositions
  onOpen: (comment: Comment) => void
}

const QUOTE = 'line-clamp-2 min-w-0 border-line-strong border-l-2 pl-2 text-muted text-xs leading-5'

function Quote({ comment, places, onOpen }: Partial<Placed> & { comment: Comment }): ReactElement | null {
  const t = useTranslations('plan.comments')
  if (comment.quote.trim() === '') return null
  return (
    <div className="flex items-center gap-2">
      <blockquote className={QUOTE}>
        <Revealed text={comment.quote} />
      </blockquote>
      {places?.get(comment.id) === null ? (
        <Badge tone="warning" title={t('outdatedHint')}>
          {t('outdated')}
        </Badge>
      ) : (
        onOpen && (
          <Button size="sm" variant="ghost" onClick={() => onOpen(comment)} className="-my-1 -mr-2 ml-auto">
            {t('show')}
          </Button>
        )
      )}
    </div>
  )
}

export function SentReview({ review, ...placed }: Partial<Placed> & { review: Review }): ReactElement {
  const t = useTranslations('plan')
  return (
    <li className="space-y-2 p-3">
      <Byline review={review}>
        <span>{t('revision', { revision: review.revision })}</span>
        {review.verdict === 'request_changes' && (
          <Badge tone="warning">{t('comments.changesRequested')}</Badge>
        )}
      </Byline>
      {review.body && <Words text={review.body} />}
      {review.answers?.map(({ question, answer }) => (
        <div key={question} className="space-y-1">
          <blockquote className={QUOTE}>
            <Revealed text={question} />
          </blockquote>
          <Words text={answer} />
        </div>
      ))}
      {commentsOf(review).map((comment) => (
        <div key={comment.id} className="space-y-1">
          <Quote comment={comment} {...placed} />
          <Words text={comment.body} />
        </div>
      ))}
    </li>
  )
}

function DraftItem({
  draft,
  onSave,
  ...placed
}: Placed & { draft: Draft; onSave: Drafts['save'] }): ReactElement {
  const t = useTranslations('plan.comments')
  const item = useRef<HTMLLIElement>(null)
  // Held here until it is done, so that emptying the field does not close it.
  const [edited, setEdited] = useState<Draft | null>(null)

  function change(next: Draft): void {
    setEdited(next)
    if (next.body !== '') onSave(next)
  }

  function finish(): void {
    if (edited?.body === '') onSave(edited)
    setEdited(null)
    item.current?.querySelector('button')?.focus()
  }

  function edit(): void {
    flushSync(() => setEdited(edited ?? draft))
    item.current?.querySelector('textarea')?.focus()
  }

  const remove = (): void => onSave({ ...draft, body: '' })
  return (
    <li ref={item} className="space-y-2 p-3">
      <Byline>
        <Button
          size="sm"
          variant="ghost"
          aria-expanded={edited !== null}
          onClick={edit}
          className="-my-1 -mr-2 ml-auto"
        >
          {t('edit')}
        </Button>
      </Byline>
      <Quote comment={draft} {...placed} />
      {edited ? (
        <DraftEditor draft={edited} onChange={change} onDelete={remove} onDone={finish} />
      ) : (
        <Words text={draft.body} />
      )}
    </li>
  )
}

interface CommentListProps extends Placed {
  reviews: Review[]
  drafts: Drafts
  margin: HTMLElement | null
}

export function CommentList({ reviews, drafts, margin, ...placed }: CommentListProps): ReactNode {
  const t = useTranslations('plan.comments')
  const canReview = useCan('review')
  // Drafts follow the text, and those whose text is gone come last.
  const topOf = ({ id }: Draft): number => placed.places.get(id)?.top ?? Number.MAX_SAFE_INTEGER
  const inOrder = drafts.all.toSorted((one, other) => topOf(one) - topOf(other))
  const items = [
    ...reviews.map((review) => <SentReview key={review.seq} review={review} {...placed} />),
    ...inOrder.map((draft) => <DraftItem key={draft.id} draft={draft} onSave={drafts.save} {...placed} />),
  ]
  if (items.length === 0 && !(margin && canReview)) return null
  if (!margin) {
    return (
      <section aria-label={t('title')} className="mt-8 **:scroll-mb-48">
        <h3 className="mb-2 font-semibold">{t('title')}</h3>
        <ul className="divide-y rounded-lg border">{items}</ul>
      </section>
    )
  }
  return createPortal(
    <Section title={t('title')}>
      {items.length > 0 ? (
        <ul className="divide-y *:px-4">{items}</ul>
      ) : (
        <p className="px-4 py-3 text-[0.8125rem]/5 text-muted">
          {t.rich('hint', { key: (key) => <Kbd>{key}</Kbd> })}
        </p>
      )}
    </Section>,
    margin,
  )
}
