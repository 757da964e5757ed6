import { isActgateError } from '@/lib/domain/errors'
import { returnPath } from '@/lib/domain/return-path'
import type { Redirection } from '@/lib/infra/auth/oidc'
import { log } from '@/lib/infra/log'
import { noteOnRequest } from '@/lib/infra/request-context'
import { publicUrl } from '@/lib/infra/settings'
import { finishSingleSignOn, startSingleSignOn } from '@/lib/services/sessions/single-sign-on'
import { errorResponse } from './respond'

export function serveSignOnStart(request: Request): Promise<Response> {
  const next = returnPath(new URL(request.url).searchParams.get('next'))
  return follow(() => startSingleSignOn(next), next)
}

export function serveSignOnCallback(request: Request): Promise<Response> {
  return follow(() => finishSingleSignOn(request), '/')
}

async function follow(step: () => Promise<Redirection>, next: string): Promise<Response> {
  try {
    return redirect(await step())
  } catch (error) {
    if (isActgateError(error) && error.code === 'not_found') return errorResponse(error)
    const reason = isActgateError(error) ? error.details?.reason : undefined
    if (!reason) log.error({ err: error }, 'Single sign-on failed')
    const problem = String(reason ?? 'providerFailed')
    noteOnRequest({ error: problem })
    const query = new URLSearchParams({ problem, ...(next !== '/' && { next }) })
    return redirect({ location: `${publicUrl()}/sign-in?${query}`, cookies: [] })
  }
}

function redirect({ location, cookies }: Redirection): Response {
  const headers = new Headers({ location, 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' })
  for (const cookie of cookies) {
    headers.append('set-cookie', publicUrl().startsWith('https:') ? `${cookie}; Secure` : cookie)
  }
  return new Response(null, { status: 303, headers })
}
