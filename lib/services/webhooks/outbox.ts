import type { Language } from '@/lib/domain/language'
import { maskSecrets } from '@/lib/domain/secrets/mask'
import {
  MOST_PATHS,
  messageOf,
  type WebhookMessage,
  type WebhookTrigger,
} from '@/lib/domain/webhooks/message'
import { slackMessage } from '@/lib/domain/webhooks/slack'
import type { Transaction } from '@/lib/infra/database/client'
import type { Webhook, WebhookDelivery } from '@/lib/infra/database/models'
import { sql } from '@/lib/infra/database/sql'
import { newId } from '../ids'
import { loadOwner, type RunRecord, runUrl } from '../runs/record'

/** Called in the transaction of the change, so a message exists exactly when the change does. */
export async function queueWebhooks(
  tx: Transaction,
  run: RunRecord,
  triggers: readonly WebhookTrigger[],
  now: Date,
): Promise<void> {
  // Without this lock, an admin who removes a webhook at this moment would make the agent's write fail.
  await sql.keepWebhooks(tx, run.projectId)
  const webhooks = await tx.webhook.findMany({ where: { projectId: run.projectId, enabled: true } })
  if (webhooks.length === 0) return
  const described = await withPlannedPaths(tx, run, triggers)
  const about = {
    owner: await loadOwner(tx, run),
    url: runUrl(run.id),
    project: { id: run.projectId, name: run.project.name },
    run: { id: run.id, title: run.title, mode_id: run.modeId, seq: run.seq },
  }
  for (const webhook of webhooks) {
    for (const trigger of described) {
      await queueMessage(tx, webhook, messageOf(trigger, about, now), run.project.policy.language)
    }
  }
}

async function withPlannedPaths(
  tx: Transaction,
  run: RunRecord,
  triggers: readonly WebhookTrigger[],
): Promise<WebhookTrigger[]> {
  const revision = await tx.planRevision.findFirst({
    where: { runId: run.id, number: run.revision },
    select: { files: true },
  })
  const files = JSON.parse(revision?.files ?? '[]') as string[]
  const paths = { paths: files.slice(0, MOST_PATHS).map(maskSecrets), path_count: files.length }
  return triggers.map((each) =>
    each.type === 'run.waiting' && each.waiting_for === 'review' ? { ...each, ...paths } : each,
  )
}

export function queueMessage(
  tx: Transaction,
  webhook: Webhook,
  message: WebhookMessage,
  language: Language,
): Promise<WebhookDelivery> {
  const createdAt = new Date(message.timestamp)
  return tx.webhookDelivery.create({
    data: {
      id: newId('msg'),
      webhookId: webhook.id,
      type: message.type,
      runId: 'run' in message.data ? message.data.run.id : null,
      body: JSON.stringify(webhook.format === 'slack' ? slackMessage(message, language) : message),
      status: 'pending',
      nextAttemptAt: createdAt,
      createdAt,
    },
  })
}
