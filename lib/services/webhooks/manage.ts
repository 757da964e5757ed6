import { randomBytes } from 'node:crypto'
import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import type { DeliveryEntry, WebhookEntry } from '@/lib/contracts/operations/webhooks'
import { ActgateError } from '@/lib/domain/errors'
import type { WebhookFacts } from '@/lib/domain/tape/events'
import { formatFor } from '@/lib/domain/webhooks/formats'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { publicUrl } from '@/lib/infra/settings'
import type { Call } from '../access/caller'
import { newId } from '../ids'
import { findProject, projectRecord } from '../projects/record'
import { writeAdministration } from '../write-administration'
import { queueMessage } from './outbox'
import { deliveryView, loadWebhook, type WebhookRecord, webhookView } from './read'

/** The number is limited because each webhook adds a row to every transaction that puts a run in the inbox. */
const MOST_WEBHOOKS = 20

export function createWebhook(
  call: Call,
  input: InputOf<'createWebhook'>,
): Promise<AnswerOf<'createWebhook'>> {
  return writeAdministration(call, async (tx, createdAt) => {
    const { id: projectId } = await findProject(tx, input.project)
    if ((await tx.webhook.count({ where: { projectId } })) >= MOST_WEBHOOKS) {
      throw new ActgateError(
        'invalid_request',
        localize(ERROR_TEXT, 'webhooks.tooMany', { limit: MOST_WEBHOOKS }),
      )
    }
    const { href: url, host } = new URL(input.url)
    const format = input.format ?? formatFor(url)
    const secret = format === 'slack' ? null : newSecret()
    const webhook = await tx.webhook.create({
      data: { id: newId('webhook'), projectId, name: input.name ?? host, format, url, secret, createdAt },
      include: { project: true },
    })
    return {
      events: [{ event_type: 'webhook_added', details: factsOf(webhook) }],
      answer: { ...(await webhookView(tx, webhook)), secret },
      ...(secret !== null && { shownOnce: true }),
    }
  })
}

export function updateWebhook(call: Call, input: InputOf<'updateWebhook'>): Promise<WebhookEntry> {
  return writeAdministration<WebhookEntry>(call, async (tx) => {
    const before = await loadWebhook(tx, input.id)
    const data = {
      name: input.name ?? before.name,
      url: new URL(input.url ?? before.url).href,
      enabled: input.enabled ?? before.enabled,
    }
    const changed = (['name', 'url', 'enabled'] as const).filter((field) => data[field] !== before[field])
    const webhook = { ...before, ...data }
    const answer = await webhookView(tx, webhook)
    if (changed.length === 0) {
      return { unchanged: answer }
    }
    await tx.webhook.update({ where: { id: webhook.id }, data })
    return { events: [{ event_type: 'webhook_changed', details: { ...factsOf(webhook), changed } }], answer }
  })
}

export function replaceWebhookSecret(
  call: Call,
  { id }: InputOf<'replaceWebhookSecret'>,
): Promise<AnswerOf<'replaceWebhookSecret'>> {
  return writeAdministration(call, async (tx) => {
    const webhook = await loadWebhook(tx, id)
    if (webhook.secret === null) {
      const message = localize(ERROR_TEXT, 'webhooks.slackHasNoSecret')
      throw new ActgateError('invalid_transition', message)
    }
    const secret = newSecret()
    await tx.webhook.update({ where: { id }, data: { secret } })
    return {
      events: [{ event_type: 'webhook_changed', details: { ...factsOf(webhook), changed: ['secret'] } }],
      answer: { ...(await webhookView(tx, webhook)), secret },
      shownOnce: true,
    }
  })
}

export function removeWebhook(call: Call, { id }: InputOf<'removeWebhook'>): Promise<WebhookEntry> {
  return writeAdministration(call, async (tx) => {
    const webhook = await loadWebhook(tx, id)
    const answer = await webhookView(tx, webhook)
    await tx.webhook.delete({ where: { id } })
    return { events: [{ event_type: 'webhook_removed', details: factsOf(webhook) }], answer }
  })
}

export function testWebhook(call: Call, { id }: InputOf<'testWebhook'>): Promise<DeliveryEntry> {
  return writeAdministration(call, async (tx, now) => {
    const webhook = requireEnabled(await loadWebhook(tx, id))
    const { name, policy } = projectRecord(webhook.project)
    const data = { url: `${publicUrl()}/`, project: { id: webhook.projectId, name } }
    const message = { type: 'webhook.test', timestamp: now.toISOString(), data } as const
    const delivery = await queueMessage(tx, webhook, message, policy.language)
    return {
      events: [{ event_type: 'webhook_tested', details: { ...factsOf(webhook), delivery_id: delivery.id } }],
      answer: deliveryView(delivery),
    }
  })
}

export function retryDelivery(call: Call, input: InputOf<'retryDelivery'>): Promise<DeliveryEntry> {
  return writeAdministration(call, async (tx, now) => {
    const webhook = requireEnabled(await loadWebhook(tx, input.id))
    const where = { id: input.delivery, webhookId: webhook.id }
    if ((await tx.webhookDelivery.count({ where })) === 0) {
      throw new ActgateError(
        'not_found',
        localize(ERROR_TEXT, 'webhooks.unknownDelivery', { delivery: JSON.stringify(input.delivery) }),
      )
    }
    const delivery = await tx.webhookDelivery.update({
      where,
      data: { status: 'pending', nextAttemptAt: now },
    })
    return {
      events: [{ event_type: 'webhook_retried', details: { ...factsOf(webhook), delivery_id: delivery.id } }],
      answer: deliveryView(delivery),
    }
  })
}

function newSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`
}

function requireEnabled(webhook: WebhookRecord): WebhookRecord {
  if (!webhook.enabled) {
    throw new ActgateError('invalid_transition', localize(ERROR_TEXT, 'webhooks.switchedOff'))
  }
  return webhook
}

/** Viewers read the tape, so it gets neither the secret nor the address beyond its origin. */
function factsOf({ id, name, project, format, url, enabled }: WebhookRecord): WebhookFacts {
  const { origin } = new URL(url)
  return { webhook_id: id, name, project_id: project.id, project: project.name, format, origin, enabled }
}
