// A fresh clone connects by itself, if its committed file names a server to which this machine is signed in.
import { hostname } from 'node:os'
import { basename } from 'node:path'
import type { ClientName } from '@/clients'
import { Server } from '../hook/server'
import type { Checkout } from './checkout'
import { findConnectedCheckout } from './find'
import { readSharedFile } from './shared-file'
import {
  type Connection,
  connectionsTo,
  readConnection,
  readStoredConnection,
  type StoredConnection,
  storeConnection,
} from './store'

export function isNamed({ id, name }: { id: string; name: string }, wanted: string): boolean {
  return wanted === id || wanted.toLowerCase() === name.toLowerCase()
}

export function tokenName(root: string): string {
  return `${basename(root)} on ${hostname()}`.replace(/\s+/g, ' ').slice(0, 100)
}

/** Does nothing for a repository that is connected already, so a commit cannot move one to another project. */
export async function joinSharedProject({ root, repository }: Omit<Checkout, 'gitFolder'>): Promise<void> {
  const shared = readStoredConnection(repository) ? null : readSharedFile(root)
  if (!shared) return
  const known = connectionsTo(shared.url)
  const signedIn = known.find(({ machineToken }) => machineToken !== undefined)
  const names = known.flatMap(({ clients }) => Object.keys(clients ?? {}) as ClientName[])
  const clients = Object.fromEntries(names.map((name) => [name, 'user']))

  let connection: StoredConnection | undefined
  for (const other of known.filter(({ project }) => project && isNamed(project, shared.project))) {
    // The token of a checkout that is long gone may have been revoked.
    const { status } = await new Server(other, root).send('GET', '/me', undefined, null)
    if (status === 200) connection = other
    if (connection) break
  }
  if (!connection && signedIn?.machineToken) {
    const server = new Server({ ...signedIn, token: signedIn.machineToken }, root)
    const request = { project: shared.project, name: tokenName(root) }
    const { token, project } = await server.perform('connectProject', request)
    const { id, name, language } = project
    connection = { ...signedIn, token, language, project: { id, name } }
  }
  if (connection) storeConnection(repository, { ...connection, clients, ungated: [] })
}

/** The connection for a command that is run in this folder. */
export async function findConnection(folder: string): Promise<Connection | null> {
  const checkout = findConnectedCheckout(folder)
  if (checkout && !readConnection(checkout.repository)) await joinSharedProject(checkout)
  return readConnection(checkout?.repository ?? null)
}
