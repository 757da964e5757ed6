import type { RunNotice } from '@/lib/contracts/resources/tape'
import { API_ROOT } from '../read'

export type Connection = 'connecting' | 'live' | 'offline' | 'signed_out'

export type Signal =
  | { kind: 'connection'; connection: Connection }
  /** Changes may have been missed. */
  | { kind: 'gap' }
  | { kind: 'run'; runId: string }

const FIRST_RETRY_MS = 500
const LONGEST_RETRY_MS = 3000
const PROBE_TIMEOUT_MS = 5000
/** The server sends a heartbeat every 15 seconds. A network that drops away raises no error, only silence. */
const SILENCE_MS = 35_000
const CONNECT_TIMEOUT_MS = 10_000

/** An EventSource does not say why it failed. */
async function isSignedOut(): Promise<boolean> {
  const response = await fetch(`${API_ROOT}/me`, { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).catch(
    () => null,
  )
  return response?.status === 401
}

/** Holds the event stream open until `stop` aborts. A browser gives up after an HTTP error; this never does. */
export function holdStream(emit: (signal: Signal) => void, stop: AbortSignal): void {
  let source: EventSource | undefined
  let timer: ReturnType<typeof setTimeout> | undefined
  let failures = 0

  function retryUnlessHeardWithin(milliseconds: number): void {
    clearTimeout(timer)
    timer = setTimeout(retry, milliseconds)
  }

  function connect(): void {
    source = new EventSource(`${API_ROOT}/events`)
    retryUnlessHeardWithin(CONNECT_TIMEOUT_MS)
    for (const type of ['ready', 'run', 'heartbeat']) {
      source.addEventListener(type, () => retryUnlessHeardWithin(SILENCE_MS))
    }
    source.addEventListener('ready', () => {
      failures = 0
      emit({ kind: 'connection', connection: 'live' })
      emit({ kind: 'gap' })
    })
    source.addEventListener('run', (event) => {
      const notice: RunNotice = JSON.parse(event.data)
      emit({ kind: 'run', runId: notice.run_id })
    })
    source.addEventListener('error', () => void retry())
  }

  async function retry(): Promise<void> {
    source?.close()
    clearTimeout(timer)
    failures += 1
    // One drop is routine: proxies and the server both end long streams.
    if (failures > 1) {
      const connection = (await isSignedOut()) ? 'signed_out' : 'offline'
      if (stop.aborted) return
      emit({ kind: 'connection', connection })
    }
    timer = setTimeout(connect, Math.min(FIRST_RETRY_MS * failures, LONGEST_RETRY_MS))
  }

  stop.addEventListener('abort', () => {
    source?.close()
    clearTimeout(timer)
  })
  connect()
}
