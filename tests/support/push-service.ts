import {
  createDecipheriv,
  createECDH,
  createPublicKey,
  hkdfSync,
  randomBytes,
  randomUUID,
  verify,
} from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'

const derive = (secret: Buffer, salt: Buffer, info: Buffer | string, length: number) =>
  Buffer.from(hkdfSync('sha256', secret, salt, info, length))

/** A browser's side of a subscription. It decrypts as RFC 8291 says, and shares no code with the sender. */
export function newBrowser(endpoint: string) {
  const [pair, auth] = [createECDH('prime256v1'), randomBytes(16)]
  const ownKey = pair.generateKeys()
  function decrypt(body: Buffer) {
    const [salt, senderKey, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)]
    const info = Buffer.concat([Buffer.from('WebPush: info\0'), ownKey, senderKey])
    const secret = derive(pair.computeSecret(senderKey), auth, info, 32)
    const key = derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16)
    const decipher = createDecipheriv(
      'aes-128-gcm',
      key,
      derive(secret, salt, 'Content-Encoding: nonce\0', 12),
    )
    decipher.setAuthTag(sealed.subarray(-16))
    const padded = Buffer.concat([decipher.update(sealed.subarray(0, -16)), decipher.final()])
    return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString())
  }
  const keys = { p256dh: ownKey.toString('base64url'), auth: auth.toString('base64url') }
  return { subscription: { endpoint, keys }, decrypt }
}

/** The key that signed a request for this service, as RFC 8292 says, or null. */
function senderOf(authorization: string, origin: string) {
  const [, signed, claims, signature, key] = /^vapid t=([^.]+\.([^.]+))\.(\S+), ?k=(\S+)$/.exec(authorization)
  const bytes = Buffer.from(key, 'base64url')
  const [x, y] = [bytes.subarray(1, 33), bytes.subarray(33)].map((half) => half.toString('base64url'))
  const publicKey = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } })
  const options = { key: publicKey, dsaEncoding: 'ieee-p1363' } as const
  const isSigned = verify('sha256', Buffer.from(signed), options, Buffer.from(signature, 'base64url'))
  return isSigned && JSON.parse(Buffer.from(claims, 'base64url').toString()).aud === origin ? key : null
}

/** A push service on loopback. Each of its browsers keeps what it was sent, and answers with its `status`. */
export async function startPushService() {
  const browsers = new Map()
  const server = createServer(async (request, response) => {
    const browser = browsers.get(request.url)
    browser.senders.add(senderOf(request.headers.authorization, origin))
    browser.received.push(browser.decrypt(await buffer(request)))
    response.writeHead(browser.status).end()
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  function addBrowser() {
    const path = `/${randomUUID()}`
    browsers.set(path, { ...newBrowser(origin + path), received: [], senders: new Set(), status: 201 })
    return browsers.get(path)
  }
  return { origin, addBrowser }
}
