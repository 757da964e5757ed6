'use client'

import { keepPreviousData } from '@tanstack/react-query'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { buttonClass } from '@/components/ui/button'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import type { Run } from '@/lib/contracts/resources/run'
import { EventIcon, EventSentence } from './event-sentence'
import { TapeLink } from './tape-link'

const SHOWN_EVENTS = 5

/** The end of the tape, newest first, for a reader who is far above it. */
export default function Activity({ run }: { run: Run }): ReactElement {
  const t = useTranslations('tape.activity')
  const limit = Math.min(run.seq, SHOWN_EVENTS)
  const query = useOperation(
    'getTape',
    { id: run.id, after: run.seq - limit, limit },
    { staleTime: 'static', gcTime: 0, placeholderData: keepPreviousData },
  )
  return (
    <Section
      title={t('title')}
      actions={
        <TapeLink to={{}} className={buttonClass({ variant: 'ghost', size: 'sm', className: '-mr-2' })}>
          {t('all')}
        </TapeLink>
      }
    >
      {query.data ? (
        <ol className="p-2">
          {query.data.events.toReversed().map((event) => (
            <li key={event.seq}>
              <TapeLink
                to={{ event: event.seq }}
                className="flex gap-2 rounded-md px-1.5 py-1.5 text-[0.8125rem]/5 hover:bg-canvas"
              >
                <EventIcon event={event} />
                <span className="wrap-anywhere line-clamp-3 min-w-0">
                  <EventSentence event={event} />
                </span>
              </TapeLink>
            </li>
          ))}
        </ol>
      ) : (
        <QueryFallback query={query} />
      )}
    </Section>
  )
}
