import type { TestServer } from '../../support/server'
import { callAction } from '../../support/server-actions'

/** `outcome` is "ok", or the code of the refusal. */
export interface Answer {
  outcome: string
  text: string
}
export type Send = (input: object, headers: Record<string, string>) => Promise<Answer>

const STATUSES = { 401: 'unauthorized', 403: 'forbidden', 404: 'not_found', 405: 'method_not_allowed' }

function request(server: TestServer, method: string, pattern: string, input: object, headers: object) {
  const rest = { ...input }
  const path = pattern.replace(/[{[](\w+)[}\]]/g, (_match, field) => {
    const value = rest[field]
    delete rest[field]
    return value
  })
  const isRead = method === 'GET'
  return fetch(`${server.url}${path}${isRead ? `?${new URLSearchParams(rest)}` : ''}`, {
    method,
    redirect: 'manual',
    headers: {
      ...headers,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: isRead ? undefined : JSON.stringify(rest),
  })
}

async function answerOf(response: Response): Promise<Answer> {
  const isStream = response.headers.get('content-type')?.startsWith('text/event-stream')
  const text = isStream ? String(await response.body.cancel()) : await response.text()
  return { text, outcome: response.ok ? 'ok' : (STATUSES[response.status] ?? `${response.status} ${text}`) }
}

export function toRoute(server: TestServer, route: string, prefix = ''): Send {
  const [method, path] = route.split(' ')
  return async (input, headers) => answerOf(await request(server, method, prefix + path, input, headers))
}

export function toPage(server: TestServer, page: string): Send {
  return async (input, headers) => {
    const response = await request(server, 'GET', page, input, headers)
    const location = response.headers.get('location')
    if (location === null) return answerOf(response)
    return { text: await response.text(), outcome: location.startsWith('/sign-in') ? 'unauthorized' : 'ok' }
  }
}

export function toTool(server: TestServer, name: string): Send {
  return async ({ id: run_id, ...fields }: { id?: string }, headers) => {
    const call = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name, arguments: { run_id, ...fields } },
    }
    const answer = await toRoute(server, 'POST /api/mcp')(call, headers)
    if (answer.outcome !== 'ok') return answer
    const { result } = JSON.parse(answer.text)
    return { ...answer, outcome: result.isError ? result.structuredContent.error.code : 'ok' }
  }
}

export function toAction(server: TestServer, name: string): Send {
  return async (input, headers) => {
    const { value, text, response } = await callAction(server, name, [input], headers)
    return { text, outcome: value?.ok ? 'ok' : (value?.error.code ?? `${response.status} ${text}`) }
  }
}
