import { notFound } from 'next/navigation'
import type { ReactElement } from 'react'
import { WebhookPage } from '@/components/settings/webhooks/webhook-page'
import { readForPage } from '@/lib/transport/page'

export default async function Page({
  params,
}: {
  params: Promise<{ webhook: string }>
}): Promise<ReactElement> {
  const { webhook: id } = await params
  const { webhooks } = await readForPage('listWebhooks', {})
  const webhook = webhooks.find((each) => each.id === id)
  if (!webhook) {
    notFound()
  }
  return <WebhookPage initial={webhook} />
}
