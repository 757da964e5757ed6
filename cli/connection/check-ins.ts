import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { CLIENT_NAMES, type ClientName } from '@/clients'
import { digest, readJsonFile, stateFolder, tryWriteJsonFile } from './files'

/** Proof that a client ran the hook and the hook reached the server. Any client can run without its hooks. */
export interface CheckIn {
  client: ClientName
  /** The work tree that the conversation was opened in. */
  root: string
  session_id: string
  run_id: string
  /** Milliseconds since the epoch. */
  at: number
}

function checkInFile(name: string): string {
  return join(stateFolder(), 'check-ins', `${digest(name)}.json`)
}

export function recordCheckIn(checkIn: CheckIn): void {
  tryWriteJsonFile(checkInFile(`${checkIn.client} ${checkIn.root}`), checkIn)
  tryWriteJsonFile(checkInFile(checkIn.run_id), checkIn)
}

/** The latest in a work tree, of one client or of any. */
export function lastCheckIn(root: string, client?: ClientName): CheckIn | null {
  const clients = client ? [client] : CLIENT_NAMES
  const found = clients.flatMap((each) => readJsonFile<CheckIn>(checkInFile(`${each} ${root}`)) ?? [])
  return found.sort((one, other) => other.at - one.at)[0] ?? null
}

/** The latest of each of a client's runs in a work tree. */
export function checkInsAt(root: string, client: ClientName): CheckIn[] {
  const folder = join(stateFolder(), 'check-ins')
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => readJsonFile<CheckIn>(join(folder, name)) ?? [])
    .filter((each) => each.root === root && each.client === client)
}

export function lastCheckInOfRun(runId: string): CheckIn | null {
  return readJsonFile<CheckIn>(checkInFile(runId))
}
