import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLIENTS, type ClientName } from '@/clients'
import type { Run } from '@/lib/contracts/resources/run'
import { ActgateError } from '@/lib/domain/errors'
import { lastCheckInOfRun } from '../connection/check-ins'
import type { Invocation, Side } from './headless'
import { nextStep } from './next-step'

const POLL_MS = 500
const CHECK_IN_MS = 120_000
const EXIT_MS = 5000
/** How long a client may go on once its part is over, to write its last reply. */
const LINGER_MS: Record<Side, number> = { init: 20_000, execute: 60_000 }
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

export interface Turn {
  client: ClientName
  side: Side
  invocation: Invocation
  runId: string
  prompt: string
  readRun(): Promise<Run>
  onInterrupt(): void
}

/** Runs one headless client until it ends or its part is over. Returns its exit code. */
export async function takeTurn(turn: Turn): Promise<number> {
  const { client, runId, prompt } = turn
  const { args, env, promptIsArgument } = turn.invocation
  const startedAt = Date.now()
  // Listening comes first, or a signal just after the start would leave the client running.
  const interrupt = (signal: NodeJS.Signals): void => {
    turn.onInterrupt()
    void end(child, exited).then(() => process.exit(128 + constants.signals[signal]))
  }
  for (const signal of SIGNALS) process.on(signal, interrupt)
  const child = spawn(CLIENTS[client].program, promptIsArgument ? [...args, prompt] : args, {
    env: { ...process.env, ...env, ACTGATE_RUN: runId },
    // Standard output is kept for the outcome.
    stdio: ['pipe', process.stderr, process.stderr],
    // A group of its own, so that ending it also ends what it started.
    detached: process.platform !== 'win32',
  })
  const exited = once(child, 'exit')
  await Promise.race([once(child, 'spawn'), exited])
  child.stdin.on('error', () => {})
  child.stdin.end(promptIsArgument ? '' : prompt)
  try {
    return await supervise(turn, child, exited, startedAt)
  } finally {
    await end(child, exited)
    for (const signal of SIGNALS) process.off(signal, interrupt)
  }
}

function hasExited(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null
}

async function supervise(
  turn: Turn,
  child: ChildProcess,
  exited: Promise<unknown>,
  startedAt: number,
): Promise<number> {
  const hasCheckedIn = (): boolean => (lastCheckInOfRun(turn.runId)?.at ?? 0) >= startedAt
  let overSince: number | undefined
  while (!hasExited(child) && (hasCheckedIn() || Date.now() - startedAt < CHECK_IN_MS)) {
    await Promise.race([exited, sleep(POLL_MS)])
    // While the server is away the hook refuses writes, so the client can be left alone.
    const step = await turn.readRun().then(nextStep, () => turn.side)
    overSince = step === turn.side ? undefined : (overSince ?? Date.now())
    const isExecuteNext = turn.side === 'init' && step === 'execute'
    const hasLingered = overSince !== undefined && Date.now() - overSince > LINGER_MS[turn.side]
    if (isExecuteNext || hasLingered) return 0
  }
  if (!hasCheckedIn()) {
    const ending = hasExited(child)
      ? `ended (${child.signalCode ?? `exit code ${child.exitCode}`})`
      : 'was stopped'
    const message = `No hook checked in, so ${CLIENTS[turn.client].title} was not gated, and it ${ending}. Run \`actgate doctor\`.`
    throw new ActgateError('unavailable', message)
  }
  return child.exitCode ?? 1
}

async function end(child: ChildProcess, exited: Promise<unknown>): Promise<void> {
  signalGroup(child, 'SIGTERM')
  await Promise.race([exited, sleep(EXIT_MS, undefined, { ref: false })])
  signalGroup(child, 'SIGKILL')
  await exited
}

function signalGroup(child: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (child.pid !== undefined) process.kill(process.platform === 'win32' ? child.pid : -child.pid, signal)
  } catch {
    // The process group has already exited.
  }
}
