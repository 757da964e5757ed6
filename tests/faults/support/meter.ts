import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { A_READ, type Served } from './project'

const TICK_MS = 10
const PROBE_PAUSE_MS = 50

/** For the JavaScript heap of each of the server's threads. Past it, Node ends the process. */
export const MEMORY_CAP = { NODE_OPTIONS: '--max-old-space-size=512' }

export const NO_METER = existsSync('/proc/self/clear_refs') ? null : 'only Linux tells what a process uses'

/** In processor time, which other work on the machine hardly changes. */
export interface Cost {
  /** With that of git. */
  workMs: number
  /** The most that the server worked between two of another run's gate decisions, in any thread. */
  stallMs: number
  /** How far the server's own resident memory rose. */
  riseMb: number
  peakMb: number
}

function processorMs(folder: string): { own: number; withChildren: number } {
  const fields = readFileSync(`${folder}/stat`, 'utf8').split(') ').at(-1)?.split(' ') ?? []
  const sum = (end: number): number =>
    fields.slice(11, end).reduce((ms, ticks) => ms + Number(ticks) * TICK_MS, 0)
  return { own: sum(13), withChildren: sum(15) }
}

function megabytes(folder: string, field: string): number {
  const kilobytes = new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`${folder}/status`, 'utf8'))?.[1]
  return Math.round(Number(kilobytes) / 1024)
}

/** What `action` costs the server, while another agent keeps asking the gate on `otherRunId`. */
export async function measure(
  served: Served,
  otherRunId: string,
  action: () => Promise<void>,
): Promise<Cost> {
  const folder = `/proc/${served.server.pid}`
  // Sets the server's record of its peak to what it holds now.
  writeFileSync(`${folder}/clear_refs`, '5')
  const start = { ms: processorMs(folder).withChildren, mb: megabytes(folder, 'VmRSS') }
  let stallMs = 0
  let isDone = false

  async function keepAsking(): Promise<void> {
    for (let last = processorMs(folder).own; !isDone; ) {
      await sleep(PROBE_PAUSE_MS)
      const { body } = await served.ask({ path: `/runs/${otherRunId}/tool-calls`, body: A_READ })
      if (body.decision !== 'allow') throw new Error(`Another run was answered ${JSON.stringify(body)}`)
      const now = processorMs(folder).own
      stallMs = Math.max(stallMs, now - last)
      last = now
    }
  }
  const done = (): void => {
    isDone = true
  }
  await Promise.all([keepAsking(), action().finally(done)])
  const peakMb = megabytes(folder, 'VmHWM')
  return { workMs: processorMs(folder).withChildren - start.ms, stallMs, riseMb: peakMb - start.mb, peakMb }
}
