import { randomUUID } from 'node:crypto'
import { setTimeout as pause } from 'node:timers/promises'
import pg from 'pg'
import { log } from '../../log'
import { deliver, forwardNoticesTo, type Notice } from '../../notifier'
import { PRESENCE_LOCK } from './config'

const CHANNEL = 'actgate_notices'
/** A notice goes out at once on a quiet server. On a busy one, those of this long share a statement. */
const GATHER_MS = 20
const RETRY_MS = 500
const HEARTBEAT_MS = 3000
const SELECT_PRESENT = `SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = ${PRESENCE_LOCK}
  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`

/** Carries notices between instances by LISTEN and NOTIFY. Returns the function that stops it. */
export async function startRelay(config: pg.ClientConfig): Promise<() => Promise<void>> {
  const relay = new Relay(config)
  await relay.start()
  forwardNoticesTo((notice) => relay.send(notice))
  return () => {
    forwardNoticesTo(null)
    return relay.stop()
  }
}

async function whoIsPresent(client: pg.Client): Promise<number[]> {
  return (await client.query<{ pid: number }>(SELECT_PRESENT)).rows.map((row) => row.pid)
}

class Relay {
  private readonly sender = randomUUID()
  /** The newest notice of each run that has yet to be sent. It outlives a lost connection. */
  private readonly unsent = new Map<string, Notice>()
  /** The processes that had the database open at the last heartbeat. */
  private present: number[] = []
  private client: pg.Client | null = null
  private sending: Promise<void> | null = null
  private timer: NodeJS.Timeout | undefined
  private stopped = false

  constructor(private readonly config: pg.ClientConfig) {}

  async start(): Promise<void> {
    const client = new pg.Client({ ...this.config, application_name: 'actgate-relay', query_timeout: 10_000 })
    client.on('error', (error) => this.lose(client, error))
    client.on('notification', ({ payload }) => this.receive(payload))
    try {
      await client.connect()
      await client.query(`SELECT pg_advisory_lock_shared(${PRESENCE_LOCK}); LISTEN ${CHANNEL}`)
      this.present = await whoIsPresent(client)
    } catch (error) {
      await client.end()
      throw error
    }
    if (this.stopped) return client.end()
    this.client = client
    this.beat(client)
    this.flush()
  }

  send(notice: Notice): void {
    const waiting = this.unsent.get(notice.runId)
    if (!waiting || waiting.seq < notice.seq) this.unsent.set(notice.runId, notice)
    this.flush()
  }

  async stop(): Promise<void> {
    this.stopped = true
    clearTimeout(this.timer)
    while (this.sending) await this.sending
    await this.client?.end()
  }

  /** A listener that never speaks would not notice a dead connection. */
  private beat(client: pg.Client): void {
    if (this.stopped || this.client !== client) return
    this.timer = setTimeout(() => {
      this.lookForLeavers(client).then(
        () => this.beat(client),
        (error: unknown) => this.lose(client, error),
      )
    }, HEARTBEAT_MS)
  }

  /** An instance that is killed between a commit and its notice tells nobody. */
  private async lookForLeavers(client: pg.Client): Promise<void> {
    const now = await whoIsPresent(client)
    if (this.present.some((pid) => !now.includes(pid))) deliver('resync')
    this.present = now
  }

  private flush(): void {
    if (this.sending || !this.client || this.unsent.size === 0) return
    this.sending = this.sendBatch(this.client).finally(() => {
      this.sending = null
      this.flush()
    })
  }

  private async sendBatch(client: pg.Client): Promise<void> {
    const batch = [...this.unsent.values()]
    const payloads = batch.map((notice) => JSON.stringify({ sender: this.sender, notice }))
    try {
      await client.query('SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload', [
        CHANNEL,
        payloads,
      ])
    } catch (error) {
      return this.lose(client, error)
    }
    for (const notice of batch) {
      if (this.unsent.get(notice.runId) === notice) this.unsent.delete(notice.runId)
    }
    await pause(GATHER_MS)
  }

  private receive(payload: string | undefined): void {
    try {
      const { sender, notice } = JSON.parse(payload ?? '') as { sender: string; notice: Notice }
      if (sender !== this.sender) deliver(notice)
    } catch {
      deliver('resync')
    }
  }

  private lose(client: pg.Client, error: unknown): void {
    if (this.client !== client) return
    this.client = null
    clearTimeout(this.timer)
    client.end().catch(() => {})
    if (this.stopped) return
    log.warn({ cause: String(error) }, 'Lost the connection that carries notices; reconnecting')
    this.reconnect()
  }

  private reconnect(): void {
    if (this.stopped) return
    this.timer = setTimeout(() => {
      this.start().then(
        () => deliver('resync'),
        () => this.reconnect(),
      )
    }, RETRY_MS)
  }
}
