import { type Connection, holdStream, type Signal } from './stream'

const NAME = 'actgate-events'

/**
 * Browsers allow six connections to a host, so visible tabs share one stream:
 * whichever holds the lock opens it and passes on what it hears.
 */
export function shareStream(emit: (signal: Signal) => void, stop: AbortSignal): void {
  // Locks need HTTPS or localhost. Elsewhere each visible tab has a stream of its own.
  if (!navigator.locks) {
    holdStream(emit, stop)
    return
  }

  const channel = new BroadcastChannel(NAME)
  let held: Connection | null = null

  channel.addEventListener('message', ({ data }: MessageEvent<Signal | 'joined'>) => {
    if (data !== 'joined') emit(data)
    else if (held) channel.postMessage({ kind: 'connection', connection: held } satisfies Signal)
  })
  channel.postMessage('joined')
  stop.addEventListener('abort', () => channel.close())

  function relay(signal: Signal): void {
    if (signal.kind === 'connection') held = signal.connection
    channel.postMessage(signal)
    emit(signal)
  }

  async function lead(): Promise<void> {
    if (stop.aborted) return
    holdStream(relay, stop)
    await new Promise((resolve) => stop.addEventListener('abort', resolve))
  }

  navigator.locks.request(NAME, { signal: stop }, lead).catch(() => {
    if (!stop.aborted) holdStream(emit, stop)
  })
}
