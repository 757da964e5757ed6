import { z } from 'zod'
import { WEBHOOK_FORMATS } from '@/lib/domain/webhooks/formats'
import { MESSAGE_TYPES } from '@/lib/domain/webhooks/message'
import { ATTEMPT_ERRORS, DELIVERY_STATUSES } from '@/lib/domain/webhooks/retry'
import { VALIDATION_TEXT } from '@/lib/i18n/catalogs/validation'
import { choice, identifier, line, pageSize, text, timestamp } from '../fields'
import { defineOperations } from '../operation'

const deliverySchema = z
  .object({
    id: z.string().meta({ description: 'Sent as `webhook-id`, the same in every attempt' }),
    type: z.enum(MESSAGE_TYPES),
    run_id: z.string().nullable(),
    status: z.enum(DELIVERY_STATUSES),
    attempts: z.number(),
    response_status: z.number().nullable().meta({ description: 'Of the last attempt' }),
    error: z
      .string()
      .nullable()
      .meta({ description: `One of ${ATTEMPT_ERRORS.join(', ')}, or Node's own code` }),
    created_at: timestamp,
    last_attempt_at: timestamp.nullable(),
    next_attempt_at: timestamp.nullable(),
  })
  .meta({ id: 'WebhookDelivery' })
export type DeliveryEntry = z.infer<typeof deliverySchema>

const loggedDeliverySchema = deliverySchema.extend({ run_title: z.string().nullable() })
export type LoggedDelivery = z.infer<typeof loggedDeliverySchema>

const webhookSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    project: z.object({ id: z.string(), name: z.string() }),
    format: z.enum(WEBHOOK_FORMATS),
    origin: z.string().meta({ description: 'The rest of the address may be a secret, and is never shown' }),
    enabled: z.boolean(),
    created_at: timestamp,
    last_delivery: deliverySchema.nullable(),
  })
  .meta({ id: 'Webhook' })
export type WebhookEntry = z.infer<typeof webhookSchema>

const address = text
  .trim()
  .max(2000)
  .refine(
    (value) => /^https?:\/\/[^\s/]\S*$/i.test(value) && URL.canParse(value),
    VALIDATION_TEXT.en.rules.httpAddress,
  )

const onWebhook = z.object({ id: identifier.meta({ description: "The webhook's id" }) })

export const webhookOperations = defineOperations({
  listWebhooks: {
    method: 'GET',
    path: '/webhooks',
    summary: 'List the webhooks of all projects',
    permission: 'administer',
    input: z.object({}),
    output: z.object({ webhooks: z.array(webhookSchema) }),
  },
  createWebhook: {
    method: 'POST',
    path: '/webhooks',
    summary: 'Add a webhook to a project. Its signing secret is shown this once',
    permission: 'administer',
    status: 201,
    input: z.object({
      project: identifier.meta({ description: "The project's name or id" }),
      url: address,
      format: choice(WEBHOOK_FORMATS)
        .nullish()
        .meta({ description: 'By default `slack` for an incoming webhook of Slack' }),
      name: line(100).nullish(),
    }),
    output: webhookSchema.extend({ secret: z.string().nullable().meta({ description: 'Null for Slack' }) }),
  },
  updateWebhook: {
    method: 'PATCH',
    path: '/webhooks/{id}',
    summary: 'Rename a webhook, change its address, or switch it off or on',
    permission: 'administer',
    input: onWebhook.extend({
      name: line(100).optional(),
      url: address.optional(),
      enabled: z.boolean().optional(),
    }),
    output: webhookSchema,
  },
  replaceWebhookSecret: {
    method: 'POST',
    path: '/webhooks/{id}/secret',
    summary: "Replace a webhook's signing secret. The new one is shown this once",
    permission: 'administer',
    input: onWebhook,
    output: webhookSchema.extend({ secret: z.string() }),
  },
  removeWebhook: {
    method: 'DELETE',
    path: '/webhooks/{id}',
    summary: 'Remove a webhook, with its delivery log and unsent messages',
    permission: 'administer',
    input: onWebhook,
    output: webhookSchema,
  },
  testWebhook: {
    method: 'POST',
    path: '/webhooks/{id}/test',
    summary: 'Queue a test message',
    permission: 'administer',
    status: 201,
    input: onWebhook,
    output: deliverySchema,
  },
  listDeliveries: {
    method: 'GET',
    path: '/webhooks/{id}/deliveries',
    summary: "Read a webhook's delivery log, newest first",
    permission: 'administer',
    input: onWebhook.extend({ cursor: identifier.optional(), limit: pageSize(20, 200) }),
    output: z.object({ deliveries: z.array(loggedDeliverySchema), next: z.string().nullable() }),
  },
  retryDelivery: {
    method: 'POST',
    path: '/webhooks/{id}/deliveries/{delivery}/retry',
    summary: 'Attempt a message again now',
    permission: 'administer',
    input: onWebhook.extend({ delivery: identifier }),
    output: deliverySchema,
  },
})
