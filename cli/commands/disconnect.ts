import { CLIENT_NAMES, CLIENTS, type ClientName } from '@/clients'
import { applyInstallation, hasSharedHooks, planDisconnecting } from '../connect/install'
import { removeLauncher } from '../connect/launcher'
import { connectedSite } from '../connect/site'
import {
  listStoredConnections,
  readStoredConnection,
  removeAllConnections,
  removeConnection,
  type StoredConnection,
  storeConnection,
  updateConnectionsTo,
} from '../connection/store'
import { withShortHome } from '../doctor/finding'
import { type OutputOptions, print } from '../output'

interface DisconnectOptions extends OutputOptions {
  everywhere?: boolean
}

interface Outcome {
  changed: string[]
  /** The connections that are gone. */
  removed: StoredConnection[]
  wasConnected: boolean
}

export function disconnect(client: ClientName | undefined, options: DisconnectOptions): void {
  const { changed, removed, wasConnected } = options.everywhere
    ? leaveMachine(client)
    : leaveRepository(client)
  const kept = listStoredConnections().flatMap(({ token, machineToken }) => [token, machineToken])
  const servers = new Set(removed.filter(({ token }) => !kept.includes(token)).map(({ url }) => url))

  const title = client ? CLIENTS[client].title : 'Actgate'
  const lines = [
    wasConnected || changed.length > 0 ? `Disconnected ${title}.` : `${title} is not connected here.`,
    ...changed.map((path) => withShortHome(`  restored ${path}`)),
    ...[...servers].map(
      (url) => `The token is no longer stored here. Revoke it at ${url}/settings if nothing else uses it.`,
    ),
  ]
  print(options, { client: client ?? null, changed, token_removed: servers.size > 0 }, lines.join('\n'))
}

function clientsOf(connections: readonly StoredConnection[]): ClientName[] {
  return CLIENT_NAMES.filter((name) => connections.some(({ clients }) => clients?.[name]))
}

function leaveRepository(client: ClientName | undefined): Outcome {
  const site = connectedSite()
  const stored = readStoredConnection(site.repository)
  const clients = client ? [client] : CLIENT_NAMES
  const others = listStoredConnections(site.repository)
  // A client that was connected from another repository is gated in this one too.
  const inherited = stored ? clientsOf(others).filter((name) => !stored.ungated?.includes(name)) : []
  const rest = CLIENT_NAMES.filter(
    (name) =>
      !clients.includes(name) &&
      (stored?.clients?.[name] || inherited.includes(name) || hasSharedHooks(site, name)),
  )
  const isLast = rest.length === 0
  // The hooks in the user's settings stay for as long as they gate another repository.
  const machine = clients.filter((name) => others.every(({ ungated }) => ungated?.includes(name)))
  const staying = [...rest, ...clientsOf(others)]
  const changed = applyInstallation(
    planDisconnecting({ repository: { site, clients, isLast }, machine, staying }),
  )

  if (isLast) removeConnection(site.repository)
  else if (stored && client) {
    const { [client]: _left, ...kept } = stored.clients ?? {}
    storeConnection(site.repository, {
      ...stored,
      clients: kept,
      ungated: [...new Set([...(stored.ungated ?? []), client])],
    })
  }
  return { changed, removed: isLast && stored ? [stored] : [], wasConnected: stored !== null }
}

/** Committed files stay as they are. */
function leaveMachine(client: ClientName | undefined): Outcome {
  const connections = listStoredConnections()
  const machine = client ? [client] : CLIENT_NAMES
  const staying = clientsOf(connections).filter((name) => !machine.includes(name))
  const changed = applyInstallation(planDisconnecting({ repository: null, machine, staying }))
  if (client) {
    for (const url of new Set(connections.map((each) => each.url))) {
      updateConnectionsTo(url, ({ clients: { [client]: _left, ...clients } = {} }) => ({ clients }))
    }
  } else {
    removeAllConnections()
    removeLauncher()
  }
  return { changed, removed: client ? [] : connections, wasConnected: connections.length > 0 }
}
