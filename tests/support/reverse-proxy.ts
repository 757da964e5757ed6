import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http'
import { createServer as createTlsServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { scratchFolder } from './scratch'

/** A key and a certificate for localhost, or null where there is no openssl. */
export function selfSignedCertificate() {
  const folder = scratchFolder()
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')]
  const kind = ['-x509', '-nodes', '-newkey', 'rsa:2048', '-subj', '/CN=localhost']
  const { error } = spawnSync('openssl', ['req', ...kind, '-keyout', key, '-out', cert])
  return error ? null : { key: readFileSync(key), cert: readFileSync(cert) }
}

/**
 * As unhelpful as a proxy comes: it takes its upstreams in turn, replaces the Host header and adds no
 * X-Forwarded one. Add servers to `upstreams` once they know its address.
 */
export async function startReverseProxy(tls?: { key: Buffer; cert: Buffer }) {
  const upstreams: { url: string }[] = []
  let turn = 0

  function forward(incoming: IncomingMessage, outgoing: ServerResponse) {
    const { hostname, port, host } = new URL(upstreams[turn++ % upstreams.length].url)
    const { method, url: path, headers } = incoming
    const passed = request({ hostname, port, method, path, headers: { ...headers, host } }, (answer) => {
      pipeline(answer, outgoing.writeHead(answer.statusCode ?? 502, answer.headers), () => {})
    })
    passed.on('error', () => (outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end()))
    incoming.pipe(passed)
  }

  const server = tls ? createTlsServer(tls, forward) : createServer(forward)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `${tls ? 'https' : 'http'}://localhost:${(server.address() as AddressInfo).port}`
  return { url, upstreams, close: () => server.close().closeAllConnections() }
}
