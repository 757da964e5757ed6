// Which repository gates a folder.
import type { ClientName } from '@/clients'
import { type Checkout, enclosingCheckouts, findCheckout } from './checkout'
import { hasSharedFile, readSharedFile, SHARED_FILE } from './shared-file'
import { readStoredConnection } from './store'

/** Whether the work tree is connected, or asks to be through its committed file. */
export function isGated({ repository, root }: Omit<Checkout, 'gitFolder'>, client?: ClientName): boolean {
  const stored = readStoredConnection(repository)
  return stored ? !(client && stored.ungated?.includes(client)) : hasSharedFile(root)
}

/** The innermost gated work tree that holds the path. */
export function findGatedCheckout(path: string, client?: ClientName): Checkout | null {
  for (const checkout of enclosingCheckouts(path)) {
    if (isGated(checkout, client)) return checkout
  }
  return null
}

/** The gated work tree that holds the folder, or else the innermost one. */
export function findConnectedCheckout(folder: string): Checkout | null {
  return findGatedCheckout(folder) ?? findCheckout(folder)
}

/** Why the work tree at this root has no connection, with the step that gives it one. */
export function whyNotConnected(root: string): string {
  if (process.env.ACTGATE_URL?.trim() && !process.env.ACTGATE_TOKEN?.trim()) {
    return (
      'This repository is not connected to the server in ACTGATE_URL, and a stored token goes only to the server that ' +
      'issued it. Unset ACTGATE_URL, set ACTGATE_TOKEN too, or run `actgate connect`.'
    )
  }
  if (!hasSharedFile(root)) return 'This repository is not connected. Run `actgate connect` in it.'
  const shared = readSharedFile(root)
  return shared
    ? `This machine is not connected to the repository's project. Run \`actgate connect --url ${shared.url}\` in it.`
    : `${SHARED_FILE} does not name a server in "url" and a project in "project". Correct it, or run \`actgate connect\`.`
}
