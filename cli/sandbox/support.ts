// Whether commands can be sandboxed on this machine. Every shell call asks, so this loads little and reads one file.
import { accessSync, constants, statSync } from 'node:fs'
import { release } from 'node:os'
import { delimiter, isAbsolute, join } from 'node:path'
import { realPath } from '../connection/checkout'
import { readJsonFile, stateFolder } from '../connection/files'
import { isWithin, type Method } from './job'

export interface Sandbox {
  method: Method
  /** The Node that runs Actgate's sandbox program. A plugin's own process may be no Node at all. */
  node: string
}

/** The outcome of a trial. It holds for as long as `fingerprint` stays the same. */
export interface TrialRecord {
  fingerprint: string
  triedAt: number
  sandbox: Sandbox | null
  /** Why it failed. */
  cause?: string
}

/** A machine's settings can change without a trace in the fingerprint. */
const SUCCESS_LASTS_MS = 24 * 60 * 60 * 1000
const FAILURE_LASTS_MS = 10 * 60 * 1000

export function sandboxFolder(): string {
  return join(stateFolder(), 'sandbox')
}

export function trialFile(): string {
  return join(sandboxFolder(), 'trial.json')
}

/** The first such program on the PATH that the repository does not supply. */
export function findProgram(name: string, root: string): string | null {
  for (const folder of (process.env.PATH ?? '').split(delimiter).filter(isAbsolute)) {
    const path = join(folder, name)
    try {
      accessSync(path, constants.X_OK)
      if (![path, realPath(path)].some((each) => isWithin(each, root))) return realPath(path)
    } catch {
      // It is not in this folder.
    }
  }
  return null
}

export function findConfiner(root: string): string | null {
  if (process.platform === 'darwin') return '/usr/bin/sandbox-exec'
  return process.platform === 'linux' ? findProgram('bwrap', root) : null
}

export function fingerprintOf(confiner: string): string {
  const status = statSync(confiner, { throwIfNoEntry: false })
  return JSON.stringify([confiner, status?.ino, status?.size, status?.ctimeMs, release(), process.getuid?.()])
}

/** The sandbox that a recent trial has proved, null when there is none, or `untried` when a trial is due. */
export function knownSandbox(root: string): Sandbox | null | 'untried' {
  const confiner = findConfiner(root)
  if (confiner === null) return null
  const record = readJsonFile<TrialRecord>(trialFile())
  if (record?.fingerprint !== fingerprintOf(confiner)) return 'untried'
  const { sandbox, triedAt } = record
  const isRecent = Date.now() - triedAt < (sandbox ? SUCCESS_LASTS_MS : FAILURE_LASTS_MS)
  return isRecent && (!sandbox || statSync(sandbox.node, { throwIfNoEntry: false })) ? sandbox : 'untried'
}
