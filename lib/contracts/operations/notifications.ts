import { z } from 'zod'
import { LANGUAGES } from '@/lib/domain/language'
import { choice, text } from '../fields'
import { defineOperations } from '../operation'

const endpoint = text
  .min(1)
  .max(2000)
  .meta({ description: "The subscription's address at the browser's push service" })
const subscribed = z.object({ subscribed: z.boolean() })

export const notificationOperations = defineOperations({
  getNotifications: {
    method: 'GET',
    path: '/notifications',
    summary:
      'The key that a browser subscribes with, and the SHA-256 of the endpoint of each of your subscriptions',
    permission: 'audit',
    input: z.object({}),
    output: z.object({ public_key: z.string(), subscriptions: z.array(z.string()) }),
  },
  subscribe: {
    method: 'POST',
    path: '/notifications/subscriptions',
    summary: 'Send this browser a notification when something needs you',
    permission: 'review',
    input: z.object({
      endpoint,
      keys: z.object({ p256dh: text.regex(/^B[\w-]{86}=?$/), auth: text.regex(/^[\w-]{22}(==)?$/) }),
      language: choice(LANGUAGES).default('en'),
    }),
    output: subscribed,
  },
  unsubscribe: {
    method: 'POST',
    path: '/notifications/cancellations',
    summary: 'Stop sending this browser notifications',
    permission: 'audit',
    input: z.object({ endpoint }),
    output: subscribed,
  },
})
