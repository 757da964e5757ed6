import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { holdStream } from './stream'

let sources: FakeSource[]

class FakeSource extends EventTarget {
  closed = false
  constructor() {
    super()
    sources.push(this)
  }
  close() {
    this.closed = true
  }
}

const hear = (type: string) => sources.at(-1).dispatchEvent(new Event(type))

function hold() {
  const connections = []
  const stop = new AbortController()
  holdStream((signal) => signal.kind === 'connection' && connections.push(signal.connection), stop.signal)
  hear('ready')
  return { connections, stop }
}

beforeEach(() => {
  sources = []
  vi.useFakeTimers()
  vi.stubGlobal('EventSource', FakeSource)
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')))
})

afterEach(() => {
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

test('heartbeats keep the stream, and silence counts as a lost server', async () => {
  const { connections } = hold()
  for (let beat = 0; beat < 10; beat += 1) {
    await vi.advanceTimersByTimeAsync(15_000)
    hear('heartbeat')
  }
  expect(sources).toHaveLength(1)
  await vi.advanceTimersByTimeAsync(50_000)
  expect(connections).toEqual(['live', 'offline'])
})

test('a single drop raises no alarm', async () => {
  const { connections } = hold()
  hear('error')
  await vi.advanceTimersByTimeAsync(1000)
  hear('ready')
  expect(sources.map((source) => source.closed)).toEqual([true, false])
  expect(connections).not.toContain('offline')
})

test('once stopped, it never connects again', async () => {
  const { stop } = hold()
  hear('error')
  stop.abort()
  await vi.advanceTimersByTimeAsync(120_000)
  expect(sources.map((source) => source.closed)).toEqual([true])
})
