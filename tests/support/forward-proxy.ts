import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer, request } from 'node:http'
import { type AddressInfo, connect } from 'node:net'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'
import { startReverseProxy } from './reverse-proxy'
import { scratchFolder } from './scratch'

/** No resolver knows this name, so only the proxy below can reach it. */
export const HOST = 'actgate.invalid'
const CREDENTIALS = 'dev:hunter2'

/** A company's network: the server has a certificate of the company's own, and lies behind a proxy with a password. */
export async function startCompanyNetwork(server: { url: string }) {
  const folder = scratchFolder()
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')]
  const subject = ['-subj', `/CN=${HOST}`, '-addext', `subjectAltName=DNS:${HOST}`]
  const kind = ['-x509', '-nodes', '-newkey', 'rsa:2048']
  execFileSync('openssl', ['req', ...kind, ...subject, '-keyout', key, '-out', certificate], {
    stdio: 'ignore',
  })
  const secure = await startReverseProxy({ key: readFileSync(key), cert: readFileSync(certificate) })
  secure.upstreams.push(server)

  /** What the proxy was asked for. Whatever that is, it connects only to the test's own server. */
  const asked: string[] = []
  const isSignedIn = ({ headers }) => headers['proxy-authorization'] === `Basic ${btoa(CREDENTIALS)}`
  const proxy = createServer((incoming, outgoing) => {
    asked.push(incoming.url)
    if (!isSignedIn(incoming)) return void outgoing.writeHead(407).end()
    const { pathname, search } = new URL(incoming.url)
    const { method, headers } = incoming
    const forward = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers))
    incoming.pipe(request(server.url + pathname + search, { method, headers }, forward))
  })
  proxy.on('connect', (incoming, socket) => {
    asked.push(incoming.url)
    socket.on('error', () => {})
    if (!isSignedIn(incoming) || !incoming.url.startsWith(HOST))
      return void socket.end('HTTP/1.1 407 No\r\n\r\n')
    const upstream = connect(Number(new URL(secure.url).port), '127.0.0.1').on('error', () =>
      socket.destroy(),
    )
    socket.write('HTTP/1.1 200 Connected\r\n\r\n')
    socket.pipe(upstream).pipe(socket)
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  const address = `${CREDENTIALS}@127.0.0.1:${(proxy.address() as AddressInfo).port}`
  return { url: `https://${HOST}`, proxy: `http://${address}`, certificate, asked, stop: () => proxy.close() }
}
