import { rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { AnswerOf, Operations, RequestOf } from '@/lib/contracts/operations'
import type { WireError } from '@/lib/contracts/resources/error'
import { ActgateError } from '@/lib/domain/errors'
import { digest, stateFolder, tryWriteJsonFile } from '../connection/files'
import { whyNotConnected } from '../connection/find'
import type { Connection } from '../connection/store'
import {
  OUTAGE_ATTEMPT_MS,
  OUTAGE_REMEMBERED_MS,
  PATIENCE_MS,
  SLOWEST_UPLOAD_BYTES_PER_MS,
} from './deadlines'
import { exchange } from './exchange'

const RETRY_PAUSE_MS = 250
const PASSING_STATUSES = [429, 502, 503, 504]

/** The table of operations would load zod, so these are repeated here and the compiler compares them. */
const ROUTES = {
  getCaller: ['GET', '/me'],
  createRun: ['POST', '/runs'],
  getRun: ['GET', '/runs/{id}'],
  updateRun: ['PATCH', '/runs/{id}'],
  getPolicy: ['GET', '/projects/{project}/policy'],
  getBriefing: ['POST', '/runs/{id}/briefings'],
  checkToolCall: ['POST', '/runs/{id}/tool-calls'],
  reportExitCode: ['POST', '/runs/{id}/exit-codes'],
  recordRefusal: ['POST', '/runs/{id}/refusals'],
  connectProject: ['POST', '/connections/projects'],
  submitPlan: ['POST', '/runs/{id}/plans'],
  sendMessage: ['POST', '/runs/{id}/messages'],
  checkReply: ['POST', '/runs/{id}/responses'],
  endTurn: ['POST', '/runs/{id}/turn-ends'],
  endConversation: ['POST', '/runs/{id}/conversation-ends'],
} as const satisfies { [Name in keyof Operations]?: [Operations[Name]['method'], Operations[Name]['path']] }

interface Answer {
  status: number
  body: object
}

export function newKey(): string {
  return [Date.now(), process.pid, Math.random()].map((part) => part.toString(36)).join('-')
}

/** The server, for the length of one event. Once it has given up, later requests fail at once. */
export class Server {
  patienceMs = PATIENCE_MS
  private failure: ActgateError | null = null

  /** `root` is the work tree that the connection is for. */
  constructor(
    readonly connection: Connection | null,
    private readonly root: string,
  ) {}

  async perform<Name extends keyof typeof ROUTES>(
    name: Name,
    request: RequestOf<Name>,
    key: string | null = newKey(),
  ): Promise<AnswerOf<Name>> {
    const [method, route] = ROUTES[name]
    const { id, ...fields } = request as { id?: string; project?: string }
    const path = route.replace(/\{\w+\}/, () => encodeURIComponent(id ?? fields.project ?? ''))
    const { status, body } = await this.send(method, path, method === 'GET' ? undefined : fields, key)
    if (status >= 200 && status < 300) return body as AnswerOf<Name>
    const { error } = body as { error: WireError }
    throw new ActgateError(error.code, error.message, error.details)
  }

  /** Any answer that is Actgate's, a refusal included. Rejects with `unavailable` when there is none. */
  async send(method: string, path: string, body: unknown, key: string | null): Promise<Answer> {
    if (this.failure) throw this.failure
    const { url, token, network } = this.usableConnection()
    const address = new URL(`${url}/api/v1${path}`)
    const text = body === undefined ? undefined : JSON.stringify(body)
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      ...(key === null || method === 'GET' ? {} : { 'idempotency-key': key }),
    }
    const outageFile = join(stateFolder(), 'outages', `${digest(url)}.json`)
    const outageSince = modifiedAt(outageFile)
    const isKnownOutage = outageSince !== null && Date.now() - outageSince < OUTAGE_REMEMBERED_MS
    const deadline = Date.now() + Math.min(this.patienceMs, isKnownOutage ? OUTAGE_ATTEMPT_MS : Infinity)
    const uploadMs = Buffer.byteLength(text ?? '') / SLOWEST_UPLOAD_BYTES_PER_MS

    for (;;) {
      const outcome = await exchange(
        address,
        { method, headers, network, body: text },
        Math.max(1, deadline - Date.now()) + uploadMs,
      ).then(
        (answer) => readAnswer(answer.status, answer.text),
        (error: NodeJS.ErrnoException) => error.message || error.code || 'the connection failed',
      )
      if (typeof outcome !== 'string') {
        if (outageSince !== null) rmSync(outageFile, { force: true })
        return outcome
      }
      if (isKnownOutage || Date.now() + 2 * RETRY_PAUSE_MS > deadline) {
        tryWriteJsonFile(outageFile, { cause: outcome })
        this.failure = new ActgateError('unavailable', `${address.origin} cannot be reached: ${outcome}`)
        throw this.failure
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE_MS))
    }
  }

  private usableConnection(): Connection {
    const { connection } = this
    if (!connection) {
      throw new ActgateError('unauthorized', whyNotConnected(this.root))
    }
    if (!/^https?:\/\//i.test(connection.url) || !URL.canParse(connection.url)) {
      throw new ActgateError('invalid_request', 'ACTGATE_URL must look like https://actgate.example.com.')
    }
    if (!/^[\x21-\x7e]+$/.test(connection.token)) {
      throw new ActgateError('unauthorized', 'ACTGATE_TOKEN holds characters that no token has.')
    }
    return connection
  }
}

/** The answer, or else why it is worth asking again. */
function readAnswer(status: number, text: string): Answer | string {
  let body: { error?: Partial<WireError> } | null = null
  try {
    body = JSON.parse(text)
  } catch {
    // A proxy answers with a page of its own while the server restarts.
  }
  const refusal = typeof body?.error?.code === 'string' ? body.error.message : undefined
  if (body === null || typeof body !== 'object' || (status >= 300 && !refusal)) {
    return `it answered with HTTP ${status}, and not as Actgate does`
  }
  return refusal && PASSING_STATUSES.includes(status) ? refusal : { status, body }
}

function modifiedAt(path: string): number | null {
  try {
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? null
  } catch {
    return null
  }
}
