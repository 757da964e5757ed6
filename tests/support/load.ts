import { randomUUID } from 'node:crypto'
import { setTimeout as pause } from 'node:timers/promises'
import { expect, vi } from 'vitest'
import type { ApiClient } from './accounts'
import { addFilePatch, planText } from './plans'

/** Starts a run that may write under `made/`, and gives its path. */
export async function startActing(agent: ApiClient, person: ApiClient) {
  const { id } = await agent.post('/runs', { title: 'Under load' })
  await agent.post(`/runs/${id}/plans`, { markdown: planText({ files: ['made/'] }) })
  await person.post(`/runs/${id}/act`, { revision: 1 })
  return `/runs/${id}`
}

/**
 * Six agents write to one run without a pause: one sends patches, and five ask to run commands.
 * After a failure each repeats its request, with the same key, on the next of the clients.
 */
export function startLoad(clients: ApiClient[], run: string) {
  const acknowledged = { files: [] as string[], commands: [] as string[] }
  const failures: (number | 'no answer')[] = []
  let isStopped = false

  async function send(path: string, body: object) {
    const headers = { 'idempotency-key': randomUUID() }
    for (let attempt = 0; ; attempt++) {
      const client = clients[attempt % clients.length]
      const answer = await client.request('POST', run + path, body, headers).catch(() => null)
      if (answer && answer.status < 300) return
      failures.push(answer?.status ?? 'no answer')
      if (answer && answer.status !== 503) throw new Error(JSON.stringify(answer))
      if (attempt > 0) await pause(100)
    }
  }

  async function work(worker: number) {
    for (let count = 0; !isStopped; count++) {
      const [file, command] = [`made/${count}.txt`, `touch made/${worker}-${count}`]
      await (worker === 0
        ? send('/diffs', { patch: addFilePatch(file) })
        : send('/tool-calls', { tool: 'Bash', kind: 'shell', command }))
      if (worker === 0) acknowledged.files.push(file)
      else acknowledged.commands.push(command)
    }
  }
  const working = Promise.all([0, 1, 2, 3, 4, 5].map(work))

  return {
    acknowledged,
    failures,
    /** Resolves once more of both kinds of write have been acknowledged. */
    advance() {
      const [files, commands] = [acknowledged.files.length, acknowledged.commands.length]
      const advanced = vi.waitFor(() => {
        expect(acknowledged.files.length).toBeGreaterThan(files)
        expect(acknowledged.commands.length).toBeGreaterThan(commands + 20)
      }, 50_000)
      return Promise.race([advanced, working])
    },
    async stop() {
      isStopped = true
      await working
    },
  }
}

/** The load's writes that the run's tape holds. */
export async function writesOnTape(client: ApiClient, run: string) {
  const events = []
  for (let after = 0; after !== null; ) {
    const page = await client.get(`${run}/tape?after=${after}&limit=2000`)
    events.push(...page.events)
    after = page.next
  }
  return {
    files: events.flatMap(({ event_type: type, details }) =>
      type === 'diff_applied' ? [details.files[0].path] : [],
    ),
    commands: events.flatMap(({ details }) => details.command ?? []),
  }
}
