'use client'

import { ChevronRight } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import { memo, type ReactElement, type ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { cn } from '@/components/ui/cn'
import { CopyButton } from '@/components/ui/copy-button'
import { useDuration } from '@/components/ui/time'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { EventIcon, EventSentence } from './event-sentence'

interface RowButtonProps {
  event: TapeEvent
  /** The event's number, or the range of a run of reads. */
  place: string
  open: boolean
  onClick: () => void
  children: ReactNode
}

export function RowButton({ event, place, open, onClick, children }: RowButtonProps): ReactElement {
  const format = useFormatter()
  const date = new Date(event.timestamp)
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={onClick}
      className="flex w-full items-start gap-2 px-3 py-1.5 text-left -outline-offset-2 hover:bg-canvas pointer-coarse:py-2 sm:gap-3 sm:px-4"
    >
      <time dateTime={event.timestamp} className="shrink-0 text-muted text-xs/5 tabular-nums max-sm:order-1">
        {format.dateTime(date, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' })}
        <span className="max-sm:hidden">:{event.timestamp.slice(17, 19)}</span>
      </time>
      <EventIcon event={event} />
      <span className={cn('wrap-anywhere min-w-0 flex-1', !open && 'line-clamp-3 sm:line-clamp-2')}>
        {children}
      </span>
      <span className="flex shrink-0 items-center gap-1 text-muted text-xs/5 tabular-nums max-sm:hidden">
        {place}
        <ChevronRight aria-hidden className={cn('size-3.5 transition-transform', open && 'rotate-90')} />
      </span>
    </button>
  )
}

function RawRecord({ event }: { event: TapeEvent }): ReactElement {
  const t = useTranslations('tape')
  const json = JSON.stringify(event, null, 2)
  return (
    <div className="px-3 pb-2 sm:pr-4 sm:pl-28">
      <section
        aria-label={t('record', { seq: String(event.seq) })}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        className="max-h-112 overflow-y-auto rounded-md border bg-surface px-3 py-2"
      >
        <pre className="wrap-anywhere whitespace-pre-wrap text-xs/5">
          <Revealed text={json} />
        </pre>
      </section>
      <div className="mt-1 flex gap-1">
        <CopyButton showLabel label={t('copyRecord')} text={json} />
        <CopyButton
          showLabel
          label={t('copyLink')}
          text={`${location.origin}${location.pathname}?event=${event.seq}`}
        />
      </div>
    </div>
  )
}

interface EventRowProps {
  event: TapeEvent
  open: boolean
  onToggle: (seq: number | null) => void
}

export const EventRow = memo(function EventRow({ event, open, onToggle }: EventRowProps): ReactElement {
  return (
    <div data-seq={event.seq} className={cn(open && 'bg-canvas shadow-[inset_2px_0_var(--color-accent)]')}>
      <RowButton
        event={event}
        place={`#${event.seq}`}
        open={open}
        onClick={() => onToggle(open ? null : event.seq)}
      >
        <EventSentence event={event} />
      </RowButton>
      {open && <RawRecord event={event} />}
    </div>
  )
})

export function IdleGap({ milliseconds, until }: { milliseconds: number; until: string }): ReactElement {
  const t = useTranslations('tape')
  const format = useFormatter()
  const duration = useDuration()
  const day = (time: number): string => format.dateTime(time, { dateStyle: 'medium' })
  const end = Date.parse(until)
  return (
    <p className="flex items-center gap-3 px-4 py-1.5 text-muted text-xs before:flex-1 before:border-t before:border-dashed after:flex-1 after:border-t after:border-dashed">
      {t('idle', { duration: duration(milliseconds) })}
      {day(end) !== day(end - milliseconds) && ` · ${day(end)}`}
    </p>
  )
}
