// Several settings files may hold the hook, and a client then starts it once for each. The first process to create the
// event's file answers. The others wait until it has, so that a call is never let through on a decision that failed.
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest, readJsonFile, stateFolder, tryWriteJsonFile } from '../connection/files'
import { HOOK_DEADLINE_MS } from './deadlines'
import type { Fields, HookEvent, Reply } from './events'
import { callIdentity } from './location'
import { withPlainCommand } from './steps/sandbox'

/** Which settings started this process. */
export interface Installation {
  /** The hook's arguments, which differ from one settings file to the next. */
  name: string
  /** The settings are another client's, whose hooks the caller may not heed. */
  isBorrowed: boolean
}

interface Answered extends Installation {
  isDone?: true
  refusal?: string | undefined
}

const POLL_MS = 5
const EVENT_LASTS_MS = 60_000

function eventsFolder(): string {
  return join(stateFolder(), 'events')
}

function fileOf(event: HookEvent, payload: Fields): string {
  const call = 'call' in event ? callIdentity(withPlainCommand(event.call)) : undefined
  const { timestamp, prompt_id, turn_id, source, stop_hook_active } = payload
  const moment = call?.id ?? [timestamp, prompt_id, turn_id, source, stop_hook_active]
  const identity = [
    event.sessionId.slice(0, 200),
    event.subagent,
    event.type,
    moment,
    call?.key.slice(0, 500),
  ]
  return join(eventsFolder(), digest(JSON.stringify(identity)))
}

function ageOf(file: string): number {
  return Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now())
}

/** Whether another process has the event. Where the file cannot be written, each process answers. */
function isTaken(file: string, installation: Installation): boolean {
  try {
    mkdirSync(eventsFolder(), { recursive: true, mode: 0o700 })
    if (ageOf(file) > EVENT_LASTS_MS) rmSync(file, { force: true })
    writeFileSync(file, JSON.stringify(installation), { flag: 'wx', mode: 0o600 })
    return false
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EEXIST'
  }
}

export async function answerOnce(
  event: HookEvent,
  payload: Fields,
  installation: Installation,
  answer: () => Promise<Reply>,
): Promise<Reply> {
  const file = fileOf(event, payload)
  const passed = isTaken(file, installation) ? await followOther(file, installation, event) : null
  if (passed) return passed
  const reply = await answer()
  if (event.type === 'before_tool') {
    const refusal = installation.isBorrowed ? reply.refusal : undefined
    tryWriteJsonFile(file, { ...installation, isDone: true, refusal } satisfies Answered)
  } else if (event.type !== 'after_tool') forgetOldEvents()
  return reply
}

/**
 * Waits for the hook process that took the event first. Returns null if this process must answer after all, because the same
 * settings file has sent the event again, or the event's file cannot be read.
 */
async function followOther(file: string, own: Installation, event: HookEvent): Promise<Reply | null> {
  const startedAt = Date.now()
  for (;;) {
    const other = readJsonFile<Answered>(file)
    if (other?.name === own.name) return null
    if (other && (other.isDone || event.type !== 'before_tool'))
      return other.refusal ? { refusal: other.refusal } : {}
    const waited = Date.now() - startedAt
    if (!other && waited > 100 * POLL_MS) return null
    if (waited > HOOK_DEADLINE_MS)
      throw new Error('Another copy of the hook took the call and never answered')
    await new Promise((resolve) => setTimeout(resolve, POLL_MS))
  }
}

function forgetOldEvents(): void {
  try {
    for (const file of readdirSync(eventsFolder()).map((name) => join(eventsFolder(), name))) {
      if (ageOf(file) > EVENT_LASTS_MS) rmSync(file, { force: true })
    }
  } catch {
    // There is nothing to tidy.
  }
}
