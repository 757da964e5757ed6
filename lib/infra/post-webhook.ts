import { request as httpRequest, type OutgoingHttpHeaders } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { Webhook } from 'standardwebhooks'
import type { AttemptError, AttemptResult } from '@/lib/domain/webhooks/retry'
import { version } from '@/package.json'

export const ANSWER_TIMEOUT_MS = 15_000

const CAUSES: Record<string, AttemptError> = {
  ECONNREFUSED: 'refused',
  ECONNRESET: 'closed',
  EPIPE: 'closed',
  ENOTFOUND: 'unknown_host',
  EAI_AGAIN: 'unknown_host',
  EHOSTUNREACH: 'unreachable',
  ENETUNREACH: 'unreachable',
  ETIMEDOUT: 'timeout',
  EPROTO: 'tls',
  ABORT_ERR: 'interrupted',
}

interface Post {
  url: string
  /** Signs the request. Slack has none: its address is the secret. */
  secret: string | null
  id: string
  body: string
}

export function postWebhook(post: Post, signal?: AbortSignal): Promise<AttemptResult> {
  return postOnce({ ...post, headers: headersOf(post) }, signal)
}

/** One attempt. `node:http` follows no redirect, and the answer's body is never read. */
export function postOnce(
  post: { url: string; headers: OutgoingHttpHeaders; body: string | Buffer },
  signal?: AbortSignal,
): Promise<AttemptResult> {
  return new Promise<AttemptResult>((resolve, reject) => {
    const url = new URL(post.url)
    const send = url.protocol === 'https:' ? httpsRequest : httpRequest
    const request = send(url, { method: 'POST', headers: post.headers, signal }, (response) => {
      const status = response.statusCode ?? 0
      const error = status >= 300 && status < 400 ? 'redirect' : null
      resolve({ status, error, retryAfterSeconds: Number(response.headers['retry-after']) || 0 })
      request.destroy()
    })
    const timer = setTimeout(() => {
      resolve({ status: null, error: 'timeout' })
      request.destroy()
    }, ANSWER_TIMEOUT_MS)
    request.on('error', reject)
    request.on('close', () => {
      clearTimeout(timer)
      reject({ code: 'ECONNRESET' })
    })
    request.end(post.body)
  }).catch(({ code = 'unknown' }: NodeJS.ErrnoException) => ({
    status: null,
    // By its code, because an error's message may repeat the address.
    error: CAUSES[code] ?? code,
  }))
}

function headersOf({ secret, id, body }: Post): Record<string, string> {
  const now = new Date()
  return {
    'content-type': 'application/json',
    'user-agent': `Actgate/${version}`,
    connection: 'close',
    ...(secret && {
      'webhook-id': id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(secret).sign(id, now, body),
    }),
  }
}
