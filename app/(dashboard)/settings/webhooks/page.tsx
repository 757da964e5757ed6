import type { ReactElement } from 'react'
import { WebhookList } from '@/components/settings/webhooks/webhook-list'
import { readForPage } from '@/lib/transport/page'

export default async function Page(): Promise<ReactElement> {
  return <WebhookList initial={await readForPage('listWebhooks', {})} />
}
