import { MessageSquareText } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import type { Review } from '@/lib/contracts/resources/review'
import { SentReview } from './comment-list'

/** What reviewers have said so far, for a preview that has no margin to show it in. */
export function EarlierReviews({ reviews }: { reviews: Review[] }): ReactElement | null {
  const t = useTranslations('plan.comments')
  if (reviews.length === 0) return null
  return (
    <section aria-label={t('title')} className="border-b bg-warning-soft/40 px-1 pt-4 pb-1">
      <h3 className="flex items-center gap-2 px-3 font-semibold text-warning">
        <MessageSquareText aria-hidden className="size-4" />
        {t('title')}
      </h3>
      <ul>
        {reviews.map((review) => (
          <SentReview key={review.seq} review={review} />
        ))}
      </ul>
    </section>
  )
}
