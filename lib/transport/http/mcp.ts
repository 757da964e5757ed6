import { randomUUID } from 'node:crypto'
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js'
import {
  CancelledNotificationSchema,
  isInitializeRequest,
  isJSONRPCRequest,
} from '@modelcontextprotocol/sdk/types.js'
import { createMcpServer, type ToolContext } from '@/lib/agent/mcp/server'
import { operations } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { type Caller, isAgent } from '@/lib/services/access/caller'
import { languageOf } from '@/lib/services/modes/switch-mode'
import { newestRunOfSession } from '@/lib/services/runs/of-session'
import { wireError } from '../failure'
import { perform } from '../perform'
import { checkBodySize } from '../validate'
import { withJsonBody } from './body'
import { identify } from './identify'
import { errorResponse } from './respond'

const SESSION_HEADER = 'mcp-session-id'
const SESSION_ID = /^[0-9a-f-]{36}$/

/** Streamable HTTP with no state in memory: any instance can answer, also after a restart. */
export async function serveMcp(request: Request): Promise<Response> {
  try {
    const caller = await identify(request)
    const largestField = operations.applyDiff.fieldLimits.patch
    return await withJsonBody(request, caller.user.id, largestField, (body) =>
      answer(request, caller, withoutCancellations(body)),
    )
  } catch (error) {
    return errorResponse(error)
  }
}

/** The SDK sends no answer to a cancelled call, and so would wait for ever to complete a batch that cancels its own. */
function withoutCancellations(body: unknown): unknown {
  if (!Array.isArray(body) || !body.some(isJSONRPCRequest)) return body
  return body.filter((message) => !CancelledNotificationSchema.safeParse(message).success)
}

async function answer(request: Request, caller: Caller, parsedBody: unknown): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true })
  await createMcpServer(await contextFor(request, caller)).connect(transport)

  const response = await transport.handleRequest(request, { parsedBody })
  if (isInitializeRequest(parsedBody)) {
    // Only a name, which the client sends back. `start_run` stores it with the run.
    response.headers.set(SESSION_HEADER, randomUUID())
  }
  return response
}

async function contextFor(request: Request, caller: Caller): Promise<ToolContext> {
  const sessionId = request.headers.get(SESSION_HEADER) ?? ''
  const session = SESSION_ID.test(sessionId) ? `mcp:${sessionId}` : null
  const language = await languageOf(caller)
  return {
    language,
    async perform(name, input) {
      try {
        checkBodySize(operations[name], input)
        return await perform(name, { caller, signal: request.signal }, input)
      } catch (error) {
        const { code, message, details } = wireError(error, isAgent(caller) ? language : undefined)
        throw new ActgateError(code, message, details)
      }
    },
    runId: async () =>
      (session && (await newestRunOfSession(caller, session))) || request.headers.get('actgate-run'),
    newSessionKey: () => (session ? `${session}:${randomUUID()}` : undefined),
  }
}
