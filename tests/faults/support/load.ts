import { addFilePatch, planText } from '../../support/plans'
import type { Ask } from './http'
import type { Served } from './project'

/** One write, and the event by which the tape shows that it happened. */
export interface Write {
  /** Unique, and somewhere in that event. It is also the idempotency key. */
  mark: string
  eventType: string
  ask: Ask
}

export interface Acknowledged extends Write {
  runId: string
  status: number
  body: Record<string, unknown>
}

export type Deliver = (write: Write) => Promise<Record<string, unknown>>

const MARK = /mark-\d+-\d+-end/g

export function marksIn(value: unknown): string[] {
  return [...new Set(JSON.stringify(value).match(MARK))]
}

/** Takes one run after another from its start through plans, Acts and work, until `goesOn` says no. */
export async function playAgent(
  { agent, person }: Served,
  player: { number: number; random: (bound: number) => number; deliver: Deliver; goesOn: () => boolean },
): Promise<void> {
  const { random, goesOn } = player
  let count = 0
  function write(eventType: string, path: string, body: (mark: string) => object, token = agent.token) {
    count += 1
    const mark = `mark-${player.number}-${count}-end`
    return player.deliver({ mark, eventType, ask: { token, path, body: body(mark), key: mark } })
  }
  const shell = (command: string) => ({ tool: 'Bash', kind: 'shell', command })

  while (goesOn()) {
    const run = `/runs/${(await write('execution_start', '/runs', (title) => ({ title }))).id}`
    const calls = `${run}/tool-calls`
    const patch = () =>
      write('diff_applied', `${run}/diffs`, (mark) => ({ patch: addFilePatch(`src/${mark}`), message: mark }))
    const work = [
      ...[patch, patch, patch],
      () => write('scope_diff_denied', `${run}/diffs`, (mark) => ({ patch: addFilePatch(`docs/${mark}`) })),
      () => write('tool_read', calls, (mark) => shell(`cat ${mark}`)),
      () => write('diff_policy_scope', calls, (mark) => shell(`touch src/${mark}`)),
      () => write('task_added', `${run}/tasks`, (name) => ({ name })),
      () => write('message_received', `${run}/messages`, (mark) => ({ text: `How far is ${mark}?` })),
      () => write('reply_recorded', `${run}/responses`, (text) => ({ text })),
    ]
    for (let round = 0; round < 3 && goesOn(); round += 1) {
      await write('phase_diff_denied', calls, (mark) => shell(`rm ${mark}`))
      const plan = (mark: string) => ({ markdown: planText({ files: ['src/'], tasks: [mark] }) })
      const { revision } = await write('plan_submitted', `${run}/plans`, plan)
      await write('act_approved', `${run}/act`, (note) => ({ revision, note }), person.token)
      for (let left = 4 + random(12); left > 0 && goesOn(); left -= 1) await work[random(work.length)]?.()
      await write('returned_to_plan', `${run}/revoke`, (reason) => ({ reason }), person.token)
    }
  }
}
