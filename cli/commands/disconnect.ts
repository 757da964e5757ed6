import { CLIENTS, type ClientName } from '@/clients'
import { applyEdits } from '../connect/files/edits'
import { planPlacement } from '../connect/install'
import { connectedSite } from '../connect/site'
import { readStoredConnection, removeConnection, storeConnection } from '../connection/store'
import { withShortHome } from '../doctor/finding'
import { type OutputOptions, print } from '../output'

export function disconnect(client: ClientName, options: OutputOptions): void {
  const site = connectedSite()
  const stored = readStoredConnection(site.repository)
  const changed = applyEdits(planPlacement(site, client, null))
  const { [client]: placement, ...clients } = stored?.clients ?? {}
  const removesToken = stored !== null && Object.keys(clients).length === 0
  if (removesToken) removeConnection(site.repository)
  else if (stored) storeConnection(site.repository, { ...stored, clients })

  const title = CLIENTS[client].title
  const lines = [
    placement || changed.length > 0 ? `Disconnected ${title}.` : `${title} is not connected here.`,
    ...changed.map((path) => withShortHome(`  restored ${path}`)),
    ...(removesToken
      ? [`The token is no longer stored here. Revoke it at ${stored.url}/settings if nothing else uses it.`]
      : []),
  ]
  print(options, { client, changed, token_removed: removesToken }, lines.join('\n'))
}
