// Tracks which git-ignored files a run has created. Git does not report them, so their timestamps are compared with the
// times of the run's calls.
import type { Stats } from 'node:fs'
import { join } from 'node:path'
import { readJsonFile, tryWriteJsonFile } from '../connection/files'
import { runFolder } from './pending'

interface Made {
  /** When each of the run's permitted calls began and ended, in milliseconds since the epoch. */
  calls: [start: number, end: number][]
  /** The ignored paths that a call was permitted to create, each with the time of that permit. */
  paths: [path: string, time: number][]
}

export type IsMadeByRun = (location: string, entry: Stats) => boolean

const MOST_KEPT = 2000
/** The clock that stamps files lags the system's by a few milliseconds. */
export const CLOCK_LAG_MS = 20

function fileOf(stateFolder: string, runId: string): string {
  return join(runFolder(stateFolder, runId), 'made.json')
}

function readMade(file: string): Made {
  return { calls: [], paths: [], ...readJsonFile<Made>(file) }
}

function add(file: string, more: Partial<Made>): void {
  const { calls, paths } = readMade(file)
  tryWriteJsonFile(file, {
    calls: [...calls, ...(more.calls ?? [])].slice(-MOST_KEPT),
    paths: [...paths, ...(more.paths ?? [])].slice(-MOST_KEPT),
  })
}

export function noteFinishedCall(stateFolder: string, runId: string, start: number, end: number): void {
  add(fileOf(stateFolder, runId), { calls: [[start, end]] })
}

export function noteNewPaths(stateFolder: string, runId: string, locations: readonly string[]): void {
  if (locations.length > 0)
    add(fileOf(stateFolder, runId), { paths: locations.map((path) => [path, Date.now()]) })
}

/** A file is the run's if one of its calls created it, and nobody has changed it between the calls since. */
export function madeByRun(stateFolder: string, runId: string): IsMadeByRun {
  const { calls, paths } = readMade(fileOf(stateFolder, runId))
  const permits = new Map(paths)
  const isDuringCall = (time: number): boolean =>
    calls.some(([start, end]) => time >= start - CLOCK_LAG_MS && time <= end)
  return (location, { birthtimeMs, mtimeMs }) => {
    const permitted = permits.get(location)
    const wasPermitted = permitted !== undefined && birthtimeMs >= permitted - CLOCK_LAG_MS
    // No call has ended since the permit, so the client may not have reported the end of the call that created this file.
    if (wasPermitted && calls.every(([, end]) => end < permitted)) return true
    // Unpacking an archive gives a new file an old time of change.
    return (wasPermitted || isDuringCall(birthtimeMs)) && (mtimeMs <= birthtimeMs || isDuringCall(mtimeMs))
  }
}
