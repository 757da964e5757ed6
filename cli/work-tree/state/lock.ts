import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { statusOf } from './files'

const RETRY_MS = 10
const LONGEST_WAIT_MS = 30_000
const LONGEST_HOLD_MS = 120_000
/** A lock file is empty only between its creation and the write of the process id. If it stays empty, its process has died. */
const LONGEST_EMPTY_MS = 1000

/**
 * Lets one process at a time work in a folder, since parallel calls run their hooks in separate processes. The lock names
 * its process. Libraries such as proper-lockfile go by a heartbeat instead: they keep everyone waiting for seconds after a
 * client kills a hook, and give the lock away while its holder is inside a long synchronous call.
 */
export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  const path = join(folder, 'lock')
  const deadline = Date.now() + LONGEST_WAIT_MS
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  while (!tryToCreate(path)) {
    if (Date.now() > deadline) throw new Error(`Another Actgate process still holds ${path}.`)
    // Removing has a lock of its own, or a slow process could remove the lock that a quick one has just taken.
    if (isAbandoned(path)) removeAbandoned(path)
    await sleep(RETRY_MS)
  }
  try {
    return await work()
  } finally {
    rmSync(path, { force: true })
  }
}

function tryToCreate(path: string): boolean {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' })
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false
    // On a full disk the lock file can be created but not written. Remove the empty file, so that it blocks nobody.
    if (statusOf(path)?.size === 0) rmSync(path, { force: true })
    throw error
  }
}

function removeAbandoned(path: string): void {
  const removalLock = `${path}.removing`
  if (tryToCreate(removalLock)) {
    if (isAbandoned(path)) rmSync(path, { force: true })
    rmSync(removalLock, { force: true })
  } else if (isAbandoned(removalLock)) {
    rmSync(removalLock, { force: true })
  }
}

function isAbandoned(path: string): boolean {
  const age = Date.now() - (statusOf(path)?.mtimeMs ?? Date.now())
  if (age > LONGEST_HOLD_MS) return true
  try {
    const holder = Number(readFileSync(path, 'utf8'))
    // Signal 0 only asks whether the process exists.
    if (holder > 0) process.kill(holder, 0)
    return !(holder > 0) && age > LONGEST_EMPTY_MS
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH'
  }
}
