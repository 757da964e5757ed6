import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { cn } from '@/components/ui/cn'
import type { WebhookEntry } from '@/lib/contracts/operations/webhooks'

export function WebhookFacts({
  webhook,
  className,
}: {
  webhook: WebhookEntry
  className?: string
}): ReactElement {
  const t = useTranslations('webhooks.formats')
  return (
    <span className={cn('block text-muted text-xs', className)}>
      {webhook.project.name} · {t(webhook.format)} · {webhook.origin}
    </span>
  )
}
