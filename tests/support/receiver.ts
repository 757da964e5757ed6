import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { Webhook } from 'standardwebhooks'

export interface Received {
  path: string
  headers: IncomingHttpHeaders
  body: string
}

/** A webhook receiver on loopback. It keeps its port while it is down, and answers 204 until told otherwise. */
export async function startReceiver() {
  const received: Received[] = []
  const server = createServer(async (request, response) => {
    received.push({ path: request.url ?? '', headers: request.headers, body: await text(request) })
    receiver.answer(response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo

  const receiver = {
    origin: `http://127.0.0.1:${port}`,
    url: `http://127.0.0.1:${port}/hook/private-part`,
    received,
    answer: (response: ServerResponse): unknown => response.writeHead(204).end(),
    /** The messages so far. It throws unless each one's signature holds. */
    verified: (secret: string) =>
      received.map(({ body, headers }) =>
        new Webhook(secret).verify(body, headers as Record<string, string>),
      ),
    up: () => once(server.listen(port, '127.0.0.1'), 'listening'),
    async down() {
      const closed = new Promise((resolve) => server.close(resolve))
      server.closeAllConnections()
      await closed
    },
  }
  return receiver
}
