'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { EventIcon, EventSentence } from '@/components/tape/event-sentence'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { RelativeTime } from '@/components/ui/time'
import { usePagedOperation } from '@/lib/client/queries'
import type { TapeEvent } from '@/lib/domain/tape/events'
import { LoadMore } from './load-more'

function AdministrationEvent({ event }: { event: TapeEvent }): ReactElement {
  const [open, setOpen] = useState(false)
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full items-start gap-3 px-4 py-2 text-left -outline-offset-2 hover:bg-canvas"
      >
        <EventIcon event={event} />
        <span className="wrap-anywhere min-w-0 flex-1">
          <EventSentence event={event} />
        </span>
        <RelativeTime value={event.timestamp} className="shrink-0 text-muted text-xs/5" />
        <span className="w-10 shrink-0 text-right text-muted text-xs/5 tabular-nums max-sm:hidden">
          #{event.seq}
        </span>
      </button>
      {open && (
        <pre className="wrap-anywhere mx-4 mb-3 whitespace-pre-wrap rounded-md border bg-canvas px-3 py-2 text-xs/5">
          <Revealed text={JSON.stringify(event, null, 2)} />
        </pre>
      )}
    </li>
  )
}

export function AdministrationTape(): ReactElement {
  const t = useTranslations('audit.administration')
  const query = usePagedOperation('getAdministrationTape', { order: 'newest', limit: 50 }, 'after')
  const events = query.data?.pages.flatMap((page) => page.events)
  return (
    <Section title={t('title')} description={t('description')} className="overflow-clip">
      {events ? (
        <ul className="divide-y">
          {events.map((event) => (
            <AdministrationEvent key={event.seq} event={event} />
          ))}
        </ul>
      ) : (
        <QueryFallback query={query} lines={6} />
      )}
      <LoadMore query={query} />
    </Section>
  )
}
