import { CLIENT_NAMES, type ClientName } from '@/clients'
import type { ClientSetup } from './setup'

/** The build bundles every file that fits this path. */
async function loadSetup(client: ClientName): Promise<[ClientName, ClientSetup]> {
  return [client, (await import(`../../clients/${client}/setup.ts`)).setup]
}

export const SETUPS = Object.fromEntries(await Promise.all(CLIENT_NAMES.map(loadSetup))) as Record<
  ClientName,
  ClientSetup
>
