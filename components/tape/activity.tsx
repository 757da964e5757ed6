'use client'

import { keepPreviousData } from '@tanstack/react-query'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { buttonClass } from '@/components/ui/button'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { useOperation } from '@/lib/client/queries'
import type { Run } from '@/lib/contracts/resources/run'
import { EventIcon, EventSentence } from './event-sentence'

const SHOWN_EVENTS = 5

/** The end of the tape, newest first, for a reader who is far above it. */
export function Activity({ run, tab }: { run: Run; tab: string }): ReactElement {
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
        <a href="#tape" className={buttonClass({ variant: 'ghost', size: 'sm', className: '-mr-2' })}>
          {t('all')}
        </a>
      }
    >
      {query.data ? (
        <ol className="p-2">
          {query.data.events.toReversed().map((event) => (
            <li key={event.seq}>
              <Link
                href={`/runs/${run.id}?tab=${tab}&event=${event.seq}`}
                prefetch={false}
                scroll={false}
                className="flex gap-2 rounded-md px-1.5 py-1.5 text-[0.8125rem]/5 hover:bg-canvas"
              >
                <EventIcon event={event} />
                <span className="wrap-anywhere line-clamp-3 min-w-0">
                  <EventSentence event={event} />
                </span>
              </Link>
            </li>
          ))}
        </ol>
      ) : (
        <QueryFallback query={query} />
      )}
    </Section>
  )
}
