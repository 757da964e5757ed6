import type { IncomingMessage, ServerResponse } from 'node:http'

const LINGER_MS = 30_000

/**
 * A refusal may be sent before the request's body has arrived. Closing the socket then would reset it, and a
 * client that is still sending would never read the refusal. So the rest is thrown away first, for a while.
 */
export function lingerIfUnread(request: IncomingMessage, response: ServerResponse): void {
  // Ahead of Node's own listener, which ends the connection with `destroySoon`.
  response.prependOnceListener('finish', () => {
    if (request.complete) return
    const { socket } = request
    const { destroySoon } = socket
    const deadline = setTimeout(() => socket.destroy(), LINGER_MS).unref()
    const stopWaiting = (): void => clearTimeout(deadline)
    socket.once('close', stopWaiting)
    request.once('end', () => {
      stopWaiting()
      socket.off('close', stopWaiting).destroySoon = destroySoon
    })
    socket.destroySoon = () => request.once('end', () => socket.destroySoon())
    request.removeAllListeners('data').removeAllListeners('readable').resume()
  })
}
