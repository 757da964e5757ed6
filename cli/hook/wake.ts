// Wakes an idle agent when a person answers. The waiter only looks at the updates, and the agent then fetches them.
import { spawn, spawnSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { AnswerOf } from '@/lib/contracts/operations'
import { WAKE_UP_MARK } from '@/lib/domain/messages/injected'
import type { Conversation } from './conversation'
import { LONGEST_WAIT_SECONDS, WAKES_AGENT } from './deadlines'
import type { Fields, Translator } from './events'
import { newKey, Server } from './server'
import { Session } from './session'

const POLL_SECONDS = 30
const PAUSE_AFTER_FAILURE_MS = 5000

/** The file that holds the key of the one waiting process that may wake this conversation. Any other waiter gives up. */
function waiterFile({ file }: Conversation): string {
  return `${file}.waiter`
}

export function dismissWaiter(conversation: Conversation): void {
  rmSync(waiterFile(conversation), { force: true })
}

/** For a client that cannot keep a hook waiting, the waiter is a process of its own. */
export function startWaiter({ translator, event }: Conversation): void {
  if (!translator.wakeCommand) return
  const args = [...process.execArgv, ...process.argv.slice(1), '--wake']
  const waiter = spawn(process.execPath, args, { detached: true, stdio: ['pipe', 'ignore', 'ignore'] })
  waiter.on('error', () => {}).unref()
  // So short a text is written at once, before this process exits.
  waiter.stdin
    .on('error', () => {})
    .end(JSON.stringify({ hook_event_name: 'Stop', session_id: event.sessionId, cwd: event.cwd }))
}

/** `actgate hook CLIENT --wake`. Returns its exit code. */
export async function runWaiter(
  translator: Translator,
  payload: Fields,
  ifConnected: boolean,
): Promise<number> {
  // Without a person at the terminal, Claude Code would not exit until the waiter has.
  const isUnattended = !translator.wakeCommand && process.env.CLAUDE_CODE_SESSION_ATTENDED === '0'
  const message = isUnattended ? null : await waitForReview(translator, payload, ifConnected)
  if (message === null) return 0
  const [program, ...args] = translator.wakeCommand?.(String(payload.session_id), message) ?? []
  if (program) spawnSync(program, args, { stdio: 'ignore', timeout: 60_000 })
  else writeFileSync(2, `${message}\n`)
  return WAKES_AGENT
}

/** The message with which to wake the agent whose turn has ended. Null when there is no reason to, or no longer one. */
export async function waitForReview(
  translator: Translator,
  turnEnd: Fields,
  ifConnected = false,
): Promise<string | null> {
  const event = translator.read(turnEnd)
  if (!event || event.subagent) return null
  const conversations = new Session(translator, event, ifConnected).all()
  const verdicts = conversations.map(async (each) => (await waitInRun(each)) ?? Promise.reject())
  const message = await Promise.any(verdicts).catch(() => null)
  if (message !== null) for (const each of conversations) dismissWaiter(each)
  return message
}

async function waitInRun(conversation: Conversation): Promise<string | null> {
  const { runId } = conversation.memory
  if (runId === undefined) return null
  const key = newKey()
  writeFileSync(waiterFile(conversation), key)
  const deadline = Date.now() + LONGEST_WAIT_SECONDS * 1000
  let isAway = false
  for (let timeout = 0; Date.now() < deadline; timeout = POLL_SECONDS) {
    // After a failure, ask without long polling. A quick answer also clears the record of the outage for the other hooks.
    const answer = await peek(conversation, runId, isAway ? 0 : timeout)
    isAway = answer === null
    if (
      answer === 'refused' ||
      !isWaiter(conversation, key) ||
      answer?.run.conversation_ended ||
      answer?.run.closed
    )
      return null
    if (answer === null) await sleep(PAUSE_AFTER_FAILURE_MS)
    else if (answer.events.length > 0)
      return answer.events.some(needsAgent) ? `${WAKE_UP_MARK} ${conversation.t('wakeUp')}` : null
    else if (answer.run.waiting_for === null) return null
  }
  return null
}

/** A verdict may have arrived while the agent wrote its last reply. */
export async function hasUndeliveredEvents(conversation: Conversation, runId: string): Promise<boolean> {
  const answer = await peek(conversation, runId, 0)
  return answer !== null && answer !== 'refused' && answer.events.some(needsAgent)
}

function needsAgent({ event_type }: AnswerOf<'wait'>['events'][number]): boolean {
  return !['returned_to_plan', 'stopped_after_act'].includes(event_type)
}

function isWaiter(conversation: Conversation, key: string): boolean {
  try {
    return readFileSync(waiterFile(conversation), 'utf8') === key
  } catch {
    return false
  }
}

/** Reads the run's undelivered events without marking them as delivered. Returns null while the server is unreachable. */
async function peek(
  conversation: Conversation,
  runId: string,
  timeout: number,
): Promise<AnswerOf<'wait'> | 'refused' | null> {
  const server = new Server(conversation.server.connection, conversation.memory.root)
  server.patienceMs = (timeout + 10) * 1000
  const path = `/runs/${encodeURIComponent(runId)}/wait?peek=true&timeout=${timeout}`
  const answer = await server.send('GET', path, undefined, null).catch(() => null)
  if (!answer) return server.connection ? null : 'refused'
  return answer.status === 200 ? (answer.body as AnswerOf<'wait'>) : 'refused'
}
