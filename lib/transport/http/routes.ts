import { openApiDocument } from '@/lib/contracts/openapi'
import { API_PREFIX } from '@/lib/contracts/operation'
import { ActgateError } from '@/lib/domain/errors'
import { whyNotReady } from '@/lib/services/readiness'
import { serveOperation } from './operation'
import { errorResponse, jsonResponse } from './respond'
import { serveSignOnCallback, serveSignOnStart } from './single-sign-on'

interface Route {
  method: 'GET' | 'POST'
  serve(request: Request): Response | Promise<Response>
}

/** The routes that are not in the table of operations. */
export const OTHER_ROUTES: Record<string, Route> = {
  '/api/health': { method: 'GET', serve: () => jsonResponse({ status: 'ok' }) },
  '/api/ready': { method: 'GET', serve: serveReadiness },
  // Most agents reach MCP through `actgate mcp`, so many servers never need to load this.
  '/api/mcp': { method: 'POST', serve: async (request) => (await import('./mcp')).serveMcp(request) },
  '/api/auth/oidc': { method: 'GET', serve: serveSignOnStart },
  '/api/auth/callback/oidc': { method: 'GET', serve: serveSignOnCallback },
  [`${API_PREFIX}/openapi.json`]: { method: 'GET', serve: () => jsonResponse(openApiDocument()) },
}

/** Answers every request whose path starts with /api/. */
export async function serveApi(request: Request): Promise<Response> {
  const url = new URL(request.url)
  url.pathname = url.pathname.replace(/\/{2,}/g, '/').replace(/\/$/, '')
  const route = OTHER_ROUTES[url.pathname]
  if (!route) return serveOperation(request, url)
  if (route.method === request.method.replace('HEAD', 'GET')) return route.serve(request)
  const allowed = [route.method]
  return errorResponse(
    new ActgateError('method_not_allowed', `This route takes ${route.method}.`, { allowed }),
  )
}

async function serveReadiness(): Promise<Response> {
  const failure = await whyNotReady()
  return failure ? errorResponse(failure) : jsonResponse({ status: 'ready' })
}
