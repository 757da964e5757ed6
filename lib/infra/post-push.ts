import { generateRequestDetails, type PushSubscription } from 'web-push'
import type { AttemptResult } from '@/lib/domain/webhooks/retry'
import { postOnce } from './post-webhook'
import { pushKey } from './push-key'
import { publicUrl } from './settings'

/** A phone that stays off for longer gets no stale notification. */
const KEPT_BY_SERVICE_SECONDS = 12 * 60 * 60

/** Encrypts a notification for one browser, and hands it to that browser's push service. */
export function postPush(
  subscription: PushSubscription,
  body: string,
  signal?: AbortSignal,
): Promise<AttemptResult> {
  // The service wants an HTTPS or a mail address at which to reach the sender.
  const subject = /^https:\/\/(?!localhost\b)/.test(publicUrl()) ? publicUrl() : 'mailto:actgate@example.com'
  const request = generateRequestDetails(subscription, body, {
    vapidDetails: { subject, ...pushKey() },
    TTL: KEPT_BY_SERVICE_SECONDS,
    urgency: 'high',
  })
  return postOnce({ url: request.endpoint, headers: request.headers, body: request.body ?? '' }, signal)
}
