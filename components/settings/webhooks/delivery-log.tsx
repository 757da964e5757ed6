'use client'

import { Send } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { LoadMore } from '@/components/audit/load-more'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { RelativeTime, useDuration } from '@/components/ui/time'
import { toast } from '@/components/ui/toast'
import { retryDelivery, testWebhook } from '@/lib/client/actions'
import { usePagedOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useNow } from '@/lib/client/use-now'
import type { LoggedDelivery, WebhookEntry } from '@/lib/contracts/operations/webhooks'
import { ATTEMPT_ERRORS } from '@/lib/domain/webhooks/retry'
import { DeliveryBadge, isRetrying } from './delivery-badge'

/** An attempt changes no run, so the event stream says nothing of it. */
const REFRESH_MS = 2000
const TYPE_WORDS = {
  'run.waiting': 'waiting',
  'run.drift_detected': 'drift',
  'webhook.test': 'test',
} as const

export function DeliveryLog({ webhook }: { webhook: WebhookEntry }): ReactElement {
  const t = useTranslations('webhooks.log')
  const query = usePagedOperation('listDeliveries', { id: webhook.id }, 'cursor', {
    refetchInterval: REFRESH_MS,
  })
  const deliveries = query.data?.pages.flatMap((page) => page.deliveries)
  const test = useAction(testWebhook, { onError: (message) => toast.error(message) })
  const testButton = (
    <Button
      size="sm"
      disabled={!webhook.enabled || test.isPending}
      onClick={() => test.mutate({ id: webhook.id })}
    >
      <Send aria-hidden />
      {t('test')}
    </Button>
  )

  return (
    <Section title={t('title')} description={t('description')} actions={testButton}>
      {!deliveries && <QueryFallback query={query} />}
      {deliveries?.length === 0 && <EmptyState icon={Send} title={t('none')} description={t('noneHelp')} />}
      <ul className="divide-y">
        {deliveries?.map((delivery) => (
          <DeliveryRow key={delivery.id} webhook={webhook} delivery={delivery} />
        ))}
      </ul>
      <LoadMore query={query} />
    </Section>
  )
}

function DeliveryRow({
  webhook,
  delivery,
}: {
  webhook: WebhookEntry
  delivery: LoggedDelivery
}): ReactElement {
  const t = useTranslations('webhooks.log')
  const retry = useAction(retryDelivery, { onError: (message) => toast.error(message) })
  const { error, response_status: status, attempts, next_attempt_at: nextAttempt } = delivery
  const knownError = ATTEMPT_ERRORS.find((each) => each === error)
  const type = t(`types.${TYPE_WORDS[delivery.type]}`)
  const facts = [
    status !== null && `HTTP ${status}`,
    error !== null && (knownError ? t(`errors.${knownError}`) : t('otherError', { code: error })),
    attempts > 1 && t('attempts', { count: attempts }),
  ]

  return (
    <li className="grid grid-cols-[1fr_auto] items-center gap-x-3 px-4 py-2.5 sm:grid-cols-[5.5rem_1fr_auto]">
      <div className="flex">
        <DeliveryBadge delivery={delivery} />
      </div>
      <div className="min-w-0 max-sm:order-last max-sm:col-span-2">
        <p className="truncate font-medium">
          {delivery.run_id ? (
            <Link
              href={`/runs/${delivery.run_id}`}
              prefetch={false}
              className="-outline-offset-2 hover:underline"
            >
              {delivery.run_title}
            </Link>
          ) : (
            type
          )}
        </p>
        <p className="text-muted text-xs">
          {delivery.run_id && `${type} · `}
          <RelativeTime value={delivery.created_at} />
          {facts.map((fact) => (fact ? ` · ${fact}` : '')).join('')}
          {webhook.enabled && nextAttempt && isRetrying(delivery) && <NextAttempt at={nextAttempt} />}
        </p>
      </div>
      <Button
        size="sm"
        variant={delivery.status === 'delivered' ? 'ghost' : 'secondary'}
        disabled={!webhook.enabled}
        pending={retry.isPending}
        onClick={() => retry.mutate({ id: webhook.id, delivery: delivery.id })}
      >
        {t(delivery.status === 'pending' ? 'sendNow' : 'sendAgain')}
      </Button>
    </li>
  )
}

function NextAttempt({ at }: { at: string }): ReactElement {
  const t = useTranslations('webhooks.log')
  const duration = useDuration()
  const remaining = new Date(at).getTime() - useNow(1000)
  return (
    <>
      {' · '}
      <span className="whitespace-nowrap tabular-nums">
        {t('nextAttempt', { duration: duration(remaining) })}
      </span>
    </>
  )
}
