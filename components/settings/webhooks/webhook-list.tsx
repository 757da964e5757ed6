'use client'

import { ChevronRight, Plus, Webhook } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Section } from '@/components/ui/layout'
import { useOperation } from '@/lib/client/queries'
import type { AnswerOf } from '@/lib/contracts/operations'
import type { WebhookEntry } from '@/lib/contracts/operations/webhooks'
import { AddWebhookDialog } from './add-webhook-dialog'
import { DeliveryBadge } from './delivery-badge'
import { WebhookFacts } from './webhook-facts'

/** An attempt changes no run, so the event stream says nothing of it. */
const REFRESH_MS = 5000

export function WebhookList({ initial }: { initial: AnswerOf<'listWebhooks'> }): ReactElement {
  const t = useTranslations('webhooks')
  const title = useTranslations('settings.webhooks')('title')
  const [isAdding, setIsAdding] = useState(false)
  const { webhooks } = useOperation('listWebhooks', {}, { refetchInterval: REFRESH_MS }).data ?? initial
  const projects = useOperation('listProjects', {}).data?.projects
  const addButton = (
    <Button size="sm" disabled={!projects?.length} onClick={() => setIsAdding(true)}>
      <Plus aria-hidden />
      {t('add')}
    </Button>
  )

  return (
    <Section title={title} description={t('description')} actions={addButton}>
      {webhooks.length === 0 && (
        <EmptyState
          icon={Webhook}
          title={t('none')}
          description={t(projects?.length === 0 ? 'needsProject' : 'noneHelp')}
        />
      )}
      <ul className="divide-y">
        {webhooks.map((webhook) => (
          <WebhookRow key={webhook.id} webhook={webhook} />
        ))}
      </ul>
      {isAdding && projects && <AddWebhookDialog projects={projects} onClose={() => setIsAdding(false)} />}
    </Section>
  )
}

function WebhookRow({ webhook }: { webhook: WebhookEntry }): ReactElement {
  const t = useTranslations('webhooks')
  const { enabled, last_delivery: last } = webhook
  return (
    <li className="overflow-clip last:rounded-b-lg">
      <Link
        href={`/settings/webhooks/${webhook.id}`}
        className="flex items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-subtle"
      >
        <span className="min-w-0 flex-1">
          <span className="block truncate font-medium">{webhook.name}</span>
          <WebhookFacts webhook={webhook} className="truncate" />
        </span>
        {enabled && last ? <DeliveryBadge delivery={last} /> : <Badge>{t(enabled ? 'unused' : 'off')}</Badge>}
        <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
      </Link>
    </li>
  )
}
