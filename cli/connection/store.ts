import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Language } from '@/lib/domain/language'
import { type Checkout, enclosingCheckouts, findCheckout } from './checkout'
import { configurationFolder, digest, readJsonFile, writeJsonFile } from './files'

export interface Connection {
  url: string
  token: string
  /** The project's, for what has to be said while the server is away. */
  language?: Language | undefined
}

export interface StoredConnection extends Connection {
  /** The clients that are connected, so that the last `disconnect` can remove the file. */
  clients?: string[]
}

/** One file serves a repository and all its linked worktrees. `repository` is a `Checkout`'s. */
export function connectionFile(repository: string): string {
  return join(configurationFolder(), 'connections', `${digest(repository)}.json`)
}

export function readStoredConnection(repository: string): StoredConnection | null {
  const stored = readJsonFile<StoredConnection & { repository: string }>(connectionFile(repository))
  const isWhole = typeof stored?.url === 'string' && typeof stored.token === 'string'
  return isWhole && stored.repository === repository ? stored : null
}

export function storeConnection(repository: string, connection: StoredConnection): void {
  writeJsonFile(connectionFile(repository), { ...connection, repository })
}

export function removeConnection(repository: string): void {
  rmSync(connectionFile(repository), { force: true })
}

/** What is stored, with ACTGATE_URL and ACTGATE_TOKEN each taking its part's place. */
export function readConnection(repository: string | null): Connection | null {
  const stored = repository === null ? null : readStoredConnection(repository)
  const url = process.env.ACTGATE_URL?.trim() || stored?.url
  const token = process.env.ACTGATE_TOKEN?.trim() || stored?.token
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
