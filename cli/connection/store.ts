// A connection is a file in the user's home folder. A repository names its connection in its git folder, so that the
// connection follows a rename, survives `git clean`, and serves every linked worktree.
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ClientName } from '@/clients'
import type { Language } from '@/lib/domain/language'
import { readLine } from './checkout'
import { configurationFolder, digest, readJsonFile, writeJsonFile } from './files'
import type { Network } from './network'

export interface Connection {
  url: string
  token: string
  /** The project's language, for messages that are shown while the server is unreachable. */
  language?: Language | undefined
  network?: Network | undefined
}

/** Where a client's hooks are: in the user's own settings, or also in the repository's, to be committed. */
export type Placement = 'user' | 'shared'

export interface StoredConnection extends Connection {
  project?: { id: string; name: string }
  /** The token with which this machine gets agent tokens for further projects. */
  machineToken?: string | undefined
  /** The clients that were connected from this repository. */
  clients?: Partial<Record<ClientName, Placement>>
  /** The clients that were disconnected from it. Every other client that runs the hook is gated here. */
  ungated?: ClientName[]
}

/** `repository` is the git folder at which the connection was last seen. */
export type KnownConnection = StoredConnection & { repository: string }

/** The file in a git folder that holds the id of its connection. */
export const MARKER = 'actgate-connection'

export const PERSONAL_TOKEN =
  "ACTGATE_TOKEN is a person's own token, with which an agent could approve its own plan. Unset it."

function connectionsFolder(): string {
  return join(configurationFolder(), 'connections')
}

function markedId(repository: string): string | undefined {
  return /^\w+$/.exec(readLine(join(repository, MARKER)))?.[0]
}

/**
 * The file that stores the connection of a git folder. A repository without a `MARKER` file, such as a read-only one, is
 * identified by its path.
 */
export function connectionFile(repository: string): string {
  const id = markedId(repository)
  const marked = id === undefined ? undefined : join(connectionsFolder(), `${id}.json`)
  // The marker may be that of another user, who owns the checkout.
  return marked && existsSync(marked) ? marked : join(connectionsFolder(), `${digest(repository)}.json`)
}

function readConnectionFile(path: string): KnownConnection | null {
  const stored = readJsonFile<KnownConnection>(path)
  const isWhole = [stored?.url, stored?.token, stored?.repository].every((text) => typeof text === 'string')
  return isWhole ? stored : null
}

export function readStoredConnection(repository: string): KnownConnection | null {
  return readConnectionFile(connectionFile(repository))
}

function connectionNames(): string[] {
  const folder = connectionsFolder()
  return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : []
}

/**
 * Lists the stored connections, except one that serves only the repository `exceptOf`. A connection whose repository is no
 * longer at its path is included, because the repository may just have moved.
 */
export function listStoredConnections(exceptOf?: string): KnownConnection[] {
  const except = exceptOf && !isCopy(exceptOf) && connectionFile(exceptOf)
  const files = connectionNames().map((name) => join(connectionsFolder(), name))
  return files.flatMap((file) => (file !== except && readConnectionFile(file)) || [])
}

/** A copy of a repository has the marker of the original, and uses its connection until it gets one of its own. */
function isCopy(repository: string): boolean {
  const original = readStoredConnection(repository)?.repository
  return original !== undefined && original !== repository && markedId(original) === markedId(repository)
}

export function storeConnection(repository: string, connection: StoredConnection): void {
  const id = markedId(repository)
  if (id === undefined || isCopy(repository)) {
    const newId = digest(`${repository} ${Date.now()} ${Math.random()}`)
    const file = join(connectionsFolder(), `${newId}.json`)
    // The file comes first, so that a hook which runs meanwhile never finds a marker that leads nowhere.
    writeJsonFile(file, { ...connection, repository })
    const isMarked = tryWriteMarker(repository, newId)
    rmSync(isMarked ? join(connectionsFolder(), `${digest(repository)}.json`) : file, { force: true })
  }
  // Users who share a checkout also share its marker, and each has a connection of that id.
  const name = markedId(repository)
  const isShared = name !== undefined && readStoredConnection(repository) === null
  writeJsonFile(isShared ? join(connectionsFolder(), `${name}.json`) : connectionFile(repository), {
    ...connection,
    repository,
  })
}

function tryWriteMarker(repository: string, id: string): boolean {
  try {
    writeFileSync(join(repository, MARKER), `${id}\n`)
    return true
  } catch {
    return false
  }
}

/** Brings the list of connected repositories up to date after one has moved, or has been copied. */
export function noteLocation(repository: string): void {
  const stored = readStoredConnection(repository)
  try {
    if (stored && stored.repository !== repository) storeConnection(repository, stored)
  } catch {
    // The connection works from its old entry too.
  }
}

/** Puts back a marker that a script has removed. Returns whether the repository is connected again. */
export function restoreMarker(repository: string): boolean {
  const name = connectionNames().find(
    (each) => readConnectionFile(join(connectionsFolder(), each))?.repository === repository,
  )
  return name !== undefined && tryWriteMarker(repository, name.replace(/\.json$/, ''))
}

export function removeConnection(repository: string): void {
  if (!isCopy(repository)) rmSync(connectionFile(repository), { force: true })
  rmSync(join(repository, MARKER), { force: true })
}

export function removeAllConnections(): void {
  for (const { repository } of listStoredConnections()) rmSync(join(repository, MARKER), { force: true })
  for (const name of connectionNames()) rmSync(join(connectionsFolder(), name))
}

/** Whether two addresses name the same server, however their case, default port or last slash is written. */
export function isSameServer(one: string, other: string): boolean {
  const plain = (url: string): string => (URL.canParse(url) ? new URL(url).href : url).replace(/\/+$/, '')
  return plain(one) === plain(other)
}

/** The connections that the person has made to this server. With one or more, this machine is signed in to it. */
export function connectionsTo(url: string): KnownConnection[] {
  return listStoredConnections().filter((each) => isSameServer(each.url, url))
}

export function updateConnectionsTo(
  url: string,
  change: (stored: StoredConnection) => Partial<StoredConnection>,
): void {
  for (const file of connectionNames().map((name) => join(connectionsFolder(), name))) {
    const stored = readConnectionFile(file)
    if (stored && isSameServer(stored.url, url)) writeJsonFile(file, { ...stored, ...change(stored) })
  }
}

/**
 * The stored connection, with its address overridden by ACTGATE_URL and its token by ACTGATE_TOKEN. A stored token is sent
 * only to the server that issued it, so a different address without its own token gives null.
 */
export function readConnection(repository: string | null): Connection | null {
  const stored = repository === null ? null : readStoredConnection(repository)
  const url = process.env.ACTGATE_URL?.trim() || stored?.url
  const ofServer = url && stored && isSameServer(url, stored.url) ? stored : undefined
  const token = process.env.ACTGATE_TOKEN?.trim() || ofServer?.token
  if (!url || !token) return null
  return { url: url.replace(/\/+$/, ''), token, language: stored?.language, network: ofServer?.network }
}
