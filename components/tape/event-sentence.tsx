import { CircleDot } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { toneClass } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { sentenceOf } from '@/lib/i18n/tape'
import { EVENT_LOOKS } from './event-looks'
import { FILLERS, tagsFor } from './sentence-parts'

/** What happened, as one inline sentence in the reader's language. */
export function EventSentence({ event }: { event: TapeEvent }): ReactNode {
  const t = useTranslations('tape')
  const translate = useTranslations('tape.events')
  const tags = tagsFor(event.actor)
  return sentenceOf(event, translate, tags, FILLERS) ?? t.rich('unknown', { ...tags, type: event.event_type })
}

export function EventIcon({ event }: { event: TapeEvent }): ReactElement {
  const { icon: Icon = CircleDot, tone } = EVENT_LOOKS[event.event_type] ?? {}
  return (
    <span
      aria-hidden
      className={cn(
        'grid size-5 shrink-0 place-items-center rounded-md',
        tone ? toneClass(tone) : 'text-muted',
      )}
    >
      <Icon className="size-3.5" />
    </span>
  )
}
