import { Check, Clock, RotateCw, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Badge } from '@/components/ui/badge'
import type { DeliveryEntry } from '@/lib/contracts/operations/webhooks'

const LOOKS = {
  pending: { tone: 'neutral', Icon: Clock },
  retrying: { tone: 'warning', Icon: RotateCw },
  delivered: { tone: 'success', Icon: Check },
  failed: { tone: 'danger', Icon: X },
} as const

export function isRetrying({ status, error, response_status: answer }: DeliveryEntry): boolean {
  return status === 'pending' && (error !== null || (answer ?? 0) >= 300)
}

export function DeliveryBadge({ delivery }: { delivery: DeliveryEntry }): ReactElement {
  const t = useTranslations('webhooks.statuses')
  const state = isRetrying(delivery) ? 'retrying' : delivery.status
  const { tone, Icon } = LOOKS[state]
  return (
    <Badge tone={tone}>
      <Icon aria-hidden />
      {t(state)}
    </Badge>
  )
}
