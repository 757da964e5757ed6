import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { ClientName } from '@/clients'
import type { Language } from '@/lib/domain/language'
import { type Checkout, enclosingCheckouts, findCheckout } from './checkout'
import { configurationFolder, digest, readJsonFile, writeJsonFile } from './files'

export interface Connection {
  url: string
  token: string
  /** The project's, for what has to be said while the server is away. */
  language?: Language | undefined
}

/**
 * Where a client's hooks are. `local`: in a personal file of the repository. `user`: in the user's own settings,
 * where they act only in connected repositories. `shared`: in files that are meant to be committed.
 */
export type Placement = 'local' | 'user' | 'shared'

export interface StoredConnection extends Connection {
  /** The clients that are connected. */
  clients?: Partial<Record<ClientName, Placement>>
}

/** Why `readConnection` found none. */
export function whyNotConnected(): string {
  return process.env.ACTGATE_URL?.trim() && !process.env.ACTGATE_TOKEN?.trim()
    ? 'This repository is not connected to the server in ACTGATE_URL, and a stored token goes only to the server that ' +
        'issued it. Unset ACTGATE_URL, set ACTGATE_TOKEN too, or run `actgate connect`.'
    : 'This repository is not connected. Run `actgate connect` in it.'
}

export const PERSONAL_TOKEN =
  "ACTGATE_TOKEN is a person's own token, with which an agent could approve its own plan. Unset it."

/** One file serves a repository and all its linked worktrees. `repository` is a `Checkout`'s. */
export function connectionFile(repository: string): string {
  return join(configurationFolder(), 'connections', `${digest(repository)}.json`)
}

export function readStoredConnection(repository: string): StoredConnection | null {
  const stored = readJsonFile<StoredConnection & { repository: string }>(connectionFile(repository))
  const isWhole = typeof stored?.url === 'string' && typeof stored.token === 'string'
  return isWhole && stored.repository === repository ? stored : null
}

/** Those whose repository still exists. */
export function listStoredConnections(): (StoredConnection & { repository: string })[] {
  const folder = join(configurationFolder(), 'connections')
  return (existsSync(folder) ? readdirSync(folder) : [])
    .flatMap((name) => readJsonFile<StoredConnection & { repository: string }>(join(folder, name)) ?? [])
    .filter(({ repository }) => existsSync(repository))
}

export function isGatedByUserSettings(repository: string | null, client: ClientName): boolean {
  return repository !== null && readStoredConnection(repository)?.clients?.[client] === 'user'
}

export function isFolderGatedByUserSettings(folder: string, client: ClientName): boolean {
  return isGatedByUserSettings(findConnectedCheckout(folder)?.repository ?? null, client)
}

export function storeConnection(repository: string, connection: StoredConnection): void {
  writeJsonFile(connectionFile(repository), { ...connection, repository })
}

export function removeConnection(repository: string): void {
  rmSync(connectionFile(repository), { force: true })
}

/** Whether two addresses name the same server, however their case, default port or last slash is written. */
function isSameServer(one: string, other: string): boolean {
  const plain = (url: string): string => (URL.canParse(url) ? new URL(url).href : url).replace(/\/+$/, '')
  return plain(one) === plain(other)
}

/**
 * What is stored, with ACTGATE_URL and ACTGATE_TOKEN each taking its part's place. A stored token goes only to the
 * server that issued it, so another address without a token of its own gives no connection.
 */
export function readConnection(repository: string | null): Connection | null {
  const stored = repository === null ? null : readStoredConnection(repository)
  const url = process.env.ACTGATE_URL?.trim() || stored?.url
  const storedToken = url && stored && isSameServer(url, stored.url) ? stored.token : undefined
  const token = process.env.ACTGATE_TOKEN?.trim() || storedToken
  return url && token ? { url: url.replace(/\/+$/, ''), token, language: stored?.language } : null
}

/** The connected work tree that holds the folder, or else the innermost one. */
export function findConnectedCheckout(folder: string): Checkout | null {
  for (const checkout of enclosingCheckouts(folder)) {
    if (readStoredConnection(checkout.repository)) return checkout
  }
  return findCheckout(folder)
}

/** The connection for a command that is run in this folder. */
export function findConnection(folder: string): Connection | null {
  return readConnection(findConnectedCheckout(folder)?.repository ?? null)
}
