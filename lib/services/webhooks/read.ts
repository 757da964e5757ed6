import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { DeliveryEntry, WebhookEntry } from '@/lib/contracts/operations/webhooks'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { database, type Transaction } from '@/lib/infra/database/client'
import type { Prisma, Project, Webhook, WebhookDelivery } from '@/lib/infra/database/models'
import type { Call } from '../access/caller'
import { createdBefore, cursorAfter } from '../cursor'

const NEWEST_FIRST: Prisma.WebhookDeliveryOrderByWithRelationInput[] = [{ createdAt: 'desc' }, { id: 'desc' }]

export type WebhookRecord = Webhook & { project: Project }

export async function loadWebhook(reader: Transaction, id: string): Promise<WebhookRecord> {
  const webhook = await reader.webhook.findUnique({ where: { id }, include: { project: true } })
  if (!webhook) {
    throw new ActgateError('not_found', localize(ERROR_TEXT, 'webhooks.notFound', { id: JSON.stringify(id) }))
  }
  return webhook
}

export async function listWebhooks(): Promise<AnswerOf<'listWebhooks'>> {
  const rows = await database().webhook.findMany({
    include: { project: true },
    orderBy: { createdAt: 'asc' },
  })
  return { webhooks: await Promise.all(rows.map((row) => webhookView(database(), row))) }
}

export async function listDeliveries(
  _call: Call,
  { id, cursor, limit }: InputOf<'listDeliveries'>,
): Promise<AnswerOf<'listDeliveries'>> {
  await loadWebhook(database(), id)
  const rows = await database().webhookDelivery.findMany({
    where: { webhookId: id, ...createdBefore(cursor) },
    orderBy: NEWEST_FIRST,
    take: limit + 1,
  })
  const runs = await database().run.findMany({
    where: { id: { in: rows.flatMap((row) => row.runId ?? []) } },
    select: { id: true, title: true },
  })
  const deliveries = rows.slice(0, limit).map((row) => ({
    ...deliveryView(row),
    run_title: runs.find((run) => run.id === row.runId)?.title ?? null,
  }))
  return { deliveries, next: cursorAfter(rows, limit) }
}

export async function webhookView(reader: Transaction, webhook: WebhookRecord): Promise<WebhookEntry> {
  const last = await reader.webhookDelivery.findFirst({
    where: { webhookId: webhook.id },
    orderBy: NEWEST_FIRST,
  })
  return {
    id: webhook.id,
    name: webhook.name,
    project: { id: webhook.projectId, name: webhook.project.name },
    format: webhook.format as WebhookEntry['format'],
    origin: new URL(webhook.url).origin,
    enabled: webhook.enabled,
    created_at: webhook.createdAt.toISOString(),
    last_delivery: last && deliveryView(last),
  }
}

export function deliveryView(row: WebhookDelivery): DeliveryEntry {
  return {
    id: row.id,
    type: row.type as DeliveryEntry['type'],
    run_id: row.runId,
    status: row.status as DeliveryEntry['status'],
    attempts: row.attempts,
    response_status: row.responseStatus,
    error: row.error,
    created_at: row.createdAt.toISOString(),
    last_attempt_at: row.lastAttemptAt?.toISOString() ?? null,
    next_attempt_at: row.nextAttemptAt?.toISOString() ?? null,
  }
}
