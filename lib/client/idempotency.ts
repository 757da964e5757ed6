// An action keeps its idempotency key until the server answers, also across a reload, so a retry is applied once.
import { load, save } from './storage'

const STORAGE_KEY = 'actgate:unanswered'
const KEPT_FOR_MS = 60 * 60_000

interface Unanswered {
  /** The run or other thing that the action is about. */
  subject: string
  /** What kind of request it is. The text that was sent is never kept, since it may be a secret. */
  kind: string
  key: string
  sentAt: number
}

function unanswered(): Unanswered[] {
  const all = JSON.parse(load(STORAGE_KEY) ?? '[]') as Unanswered[]
  return all.filter(({ sentAt }) => Date.now() - sentAt < KEPT_FOR_MS)
}

/** `crypto.randomUUID` exists only on HTTPS, and a team's own server is often plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-')
}

/** Sends a request with its key. `keyScope` tells apart requests that look the same and are not retries. */
export async function withIdempotencyKey<Answer>(
  input: unknown,
  keyScope: string,
  send: (key: string) => Promise<Answer>,
): Promise<Answer> {
  const fields = typeof input === 'object' && input !== null ? input : {}
  const subject = 'id' in fields ? String(fields.id) : ''
  const kind = [keyScope, ...Object.keys(fields)].join()
  const isSame = (each: Unanswered): boolean => each.subject === subject && each.kind === kind
  const key = unanswered().find(isSame)?.key ?? randomKey()
  const others = (): Unanswered[] => unanswered().filter((each) => !isSame(each))
  save(STORAGE_KEY, JSON.stringify([...others(), { subject, kind, key, sentAt: Date.now() }]))
  const answer = await send(key)
  save(STORAGE_KEY, others().length > 0 ? JSON.stringify(others()) : null)
  return answer
}
