import { CLIENT_NAMES, CLIENTS, type ClientName } from '@/clients'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import type { ActgateClient } from '@/sdk/client'
import { connectedClient } from '../check/client'
import { isOnPath } from '../connect/installed-clients'
import { SETUPS } from '../connect/setups'
import { connectedSite, type Site } from '../connect/site'
import { currentBranch } from '../connection/checkout'
import { examine } from '../doctor/examine'
import { titleFrom } from '../hook/text'
import { failureLine, type OutputOptions, print } from '../output'
import { type Driver, drive, type Outcome } from '../run/drive'
import type { Invocation, Side } from '../run/headless'
import { promptFor } from '../run/prompts'
import { takeTurn } from '../run/turn'

interface RunOptions extends OutputOptions {
  agent: ClientName
  executor?: ClientName
  mode?: string
  wait?: number
  resume?: string
}

const AWAITING_ACT = 3

const ENDINGS: Record<Outcome, { exitCode: number; text: string }> = {
  completed: { exitCode: 0, text: 'The run is complete.' },
  answered: { exitCode: 0, text: 'The agent answered, and needed no plan.' },
  awaiting_act: { exitCode: AWAITING_ACT, text: 'The run is still awaiting Act.' },
  failed: { exitCode: 1, text: 'The agent reported that the work failed.' },
  stopped: { exitCode: 1, text: 'A reviewer stopped the run.' },
  stuck: { exitCode: 1, text: 'The run is stuck: it has had five handoffs or more.' },
  no_progress: { exitCode: 1, text: 'The agent made no progress in three turns.' },
  too_many_turns: { exitCode: 1, text: 'The run did not end within 30 turns.' },
  client_failed: { exitCode: 1, text: 'The client failed. Its own output is above.' },
}

function say(line: string): void {
  process.stderr.write(`${line}\n`)
}

export async function run(given: string | undefined, options: RunOptions): Promise<void> {
  const task = given?.trim() ?? ''
  if (!task && !options.resume)
    throw new ActgateError('invalid_request', 'Give the task, or a run to --resume.')
  const clients: Record<Side, ClientName> = {
    init: options.agent,
    execute: options.executor ?? options.agent,
  }
  const invocations = {
    init: invocationOf(clients.init, 'init'),
    execute: invocationOf(clients.execute, 'execute'),
  }
  const site = connectedSite()
  await requireGate(site, [...new Set(Object.values(clients))])
  const api = await connectedClient()
  const start = await openRun(api, site, task, options)
  const executor = options.executor ? ` --executor ${options.executor}` : ''
  const resume = `Go on with: actgate run --resume ${start.id} --agent ${options.agent}${executor}`
  say(`Run ${start.id}: ${start.url}`)

  const readRun = (): Promise<Run> => api.getRun({ id: start.id })
  const wholeTask = task || (await firstMessage(api, start))
  let isFirst = !options.resume
  const driver: Driver = {
    readRun,
    waitMs: options.wait ?? Number.POSITIVE_INFINITY,
    onWait({ waiting_for, url }) {
      if (waiting_for === 'request') say(`The agent asks for permission. Waiting for an answer: ${url}`)
      else say(`${waiting_for === 'problem' ? 'A task has a problem. ' : ''}Waiting for Act: ${url}`)
    },
    async takeTurn(side) {
      const client = clients[side]
      // Execute may write unasked, and the hooks may have gone since the start.
      if (side === 'execute') await requireGate(site, [client])
      const prompt = promptFor(side, start.project.language, wholeTask, isFirst)
      isFirst = false
      say(
        `${side === 'init' ? 'Init' : 'Execute'}: ${CLIENTS[client].title}, granted ${invocations[side].grant}.`,
      )
      return takeTurn({
        client,
        side,
        invocation: invocations[side],
        prompt,
        readRun,
        runId: start.id,
        onInterrupt: () => say(resume),
      })
    },
  }
  const { outcome, run: last } = await drive(driver, start)

  const { exitCode, text } = ENDINGS[outcome]
  const line = `${text} ${last.url}${exitCode === 0 ? '' : `\n${resume}`}`
  if (options.json || exitCode !== 1) print(options, { outcome, run: last }, line)
  if (exitCode === 1) process.stderr.write(failureLine(line))
  process.exitCode = exitCode
}

function invocationOf(client: ClientName, side: Side): Invocation {
  const { headless } = SETUPS[client]
  if (headless) return headless[side]
  const possible = CLIENT_NAMES.filter((name) => SETUPS[name].headless).join(', ')
  throw new ActgateError(
    'invalid_request',
    `${CLIENTS[client].title} needs a person at it. These clients do not: ${possible}.`,
  )
}

async function requireGate(site: Site, clients: ClientName[]): Promise<void> {
  const absent = clients.map((client) => CLIENTS[client].program).find((program) => !isOnPath(program))
  if (absent) throw new ActgateError('invalid_request', `The command "${absent}" is not on the PATH.`)
  const failure = (await examine(site, clients)).find(({ status }) => status === 'failed')
  if (failure) throw new ActgateError('unavailable', `The gate is not live. ${failure.message}`)
}

function openRun(api: ActgateClient, site: Site, task: string, options: RunOptions): Promise<Run> {
  if (options.resume) return api.getRun({ id: options.resume })
  return api.createRun({
    title: titleFrom(task) || 'actgate run',
    mode_id: options.mode ?? (process.env.ACTGATE_MODE?.trim() || undefined),
    client: options.agent,
    branch: currentBranch(site),
  })
}

/** The title is only the start of the task. */
async function firstMessage(api: ActgateClient, { id, title }: Run): Promise<string> {
  const { events } = await api.getTape({ id })
  return events.find((event) => event.event_type === 'message_received')?.details.text ?? title
}
