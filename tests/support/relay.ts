import { once } from 'node:events'
import { type AddressInfo, connect, createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

/** Stands between a hook and its server, and counts what passes. The hook opens a connection for each request. */
export async function startRelay(serverUrl: string, { uplinkBitsPerSecond = Infinity } = {}) {
  const relay = { url: '', requests: 0, bytes: 0, close: () => void listener.close() }
  const listener = createServer(async (client) => {
    const server = connect(Number(new URL(serverUrl).port), '127.0.0.1')
    relay.requests += 1
    server.on('data', (chunk) => (relay.bytes += chunk.length))
    server.on('error', () => client.destroy()).pipe(client)
    try {
      for await (const chunk of client) {
        relay.bytes += chunk.length
        await sleep((chunk.length * 8000) / uplinkBitsPerSecond)
        server.write(chunk)
      }
    } catch {
      server.destroy()
    }
  })
  await once(listener.listen(0, '127.0.0.1').unref(), 'listening')
  relay.url = `http://127.0.0.1:${(listener.address() as AddressInfo).port}`
  return relay
}
