import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { AnswerOf } from '@/lib/contracts/operations'
import type { Figure } from '../figures'
import { send } from '../http'
import { addAgent, addCaller, type Site } from '../site'
import { median, timed } from '../timing'

const STILL_WAITING = 1000
const WARM_UP = 100
const ACTS = 200
/** For the server to take in all the waits. */
const SETTLE_MS = 3000

export async function measureWake(site: Site): Promise<Figure[]> {
  const decide = await addCaller(site)
  const { token, plan } = await addAgent(site)
  const runs: { id: string; seq: number }[] = []
  while (runs.length < STILL_WAITING + WARM_UP + ACTS) runs.push(await plan())

  const hangUp = new AbortController()
  setMaxListeners(0, hangUp.signal)
  async function heardAt({ id, seq }: { id: string; seq: number }): Promise<number> {
    for (;;) {
      const text = await send(`${site.api}/runs/${id}/wait?after=${seq}`, { token, signal: hangUp.signal })
      const at = performance.now()
      const { events } = JSON.parse(text) as AnswerOf<'wait'>
      if (events.some((event) => event.event_type === 'act_approved')) return at
    }
  }
  const waits = runs.map((run) => ({ id: run.id, heard: heardAt(run) }))
  const endedWaits = Promise.allSettled(waits.map(({ heard }) => heard))
  await sleep(SETTLE_MS)

  const decisions: number[] = []
  const afterAnswer: number[] = []
  const afterRequest: number[] = []
  for (const { id, heard } of waits.slice(0, WARM_UP + ACTS)) {
    decisions.push(await timed(decide))
    const askedAt = performance.now()
    await send(`${site.api}/runs/${id}/act`, { token: site.token, body: { revision: 1 } })
    const answeredAt = performance.now()
    afterAnswer.push(Math.max(0, (await heard) - answeredAt))
    afterRequest.push((await heard) - askedAt)
  }
  hangUp.abort()
  for (const wait of await endedWaits) {
    if (wait.status === 'rejected' && wait.reason.name !== 'AbortError') throw wait.reason
  }

  const against = { name: 'a decision', value: median(decisions.slice(WARM_UP)) }
  return [
    {
      measure: 'From the answer to an Act until its agent has it, with 1,000 waiting',
      unit: 'ms',
      value: median(afterAnswer.slice(WARM_UP)),
      against,
      target: { atMost: 3 },
    },
    {
      measure: 'The same, from sending the Act',
      unit: 'ms',
      value: median(afterRequest.slice(WARM_UP)),
      against,
    },
  ]
}
