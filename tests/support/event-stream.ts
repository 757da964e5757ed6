import { expect, onTestFinished, vi } from 'vitest'

/** Opens the event stream and reads on. `ended` says whether the server finished it or the connection was cut. */
export async function openEventStream(server: { url: string }, token: string) {
  const leaving = new AbortController()
  onTestFinished(() => leaving.abort())
  const { body } = await fetch(`${server.url}/api/v1/events`, {
    headers: { authorization: `Bearer ${token}` },
    signal: leaving.signal,
  })
  let text = ''
  const ended = (async () => {
    for await (const chunk of body) text += Buffer.from(chunk)
  })().then(
    () => 'finished',
    () => 'cut',
  )
  const hears = (words: string) => vi.waitFor(() => expect(text).toContain(words), 30_000)
  await hears('event: ready')
  return { ended, hears }
}
