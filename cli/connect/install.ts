// Works out the edits with which `connect` and `disconnect` put a client's hooks in and take them out.
import { join } from 'node:path'
import { CLIENT_NAMES, type ClientName } from '@/clients'
import { noteHookFiles } from '../connection/hook-files'
import { SHARED_FILE, sharedFileText } from '../connection/shared-file'
import { STAND_IN_FILE } from './commands'
import { applyEdits, type Edits, type Part, planEdits, wholeFile } from './files/edits'
import { SETUPS } from './setups'
import type { Site } from './site'
import { STAND_IN_SIGNATURE, standInScript } from './stand-in'

function holdsHooks(client: ClientName, [first]: Part[] = []): boolean {
  return first !== undefined && SETUPS[client].hasHooks(first.path)
}

export function hasUserHooks(client: ClientName): boolean {
  return holdsHooks(client, SETUPS[client].userParts())
}

/** Writes the edits, and returns the paths that changed. */
export function applyInstallation(edits: Edits): string[] {
  const changed = applyEdits(edits)
  const hooked = CLIENT_NAMES.filter(hasUserHooks)
  noteHookFiles(
    hooked.flatMap((client) =>
      SETUPS[client]
        .userParts()
        .slice(0, 1)
        .map(({ path }) => ({ client, path })),
    ),
  )
  return changed
}

export function hasSharedHooks(site: Site, client: ClientName): boolean {
  return holdsHooks(client, SETUPS[client].sharedParts?.(site, ''))
}

function projectFiles(site: Site, shared = '', standIn = ''): Part[] {
  return [
    wholeFile(join(site.root, SHARED_FILE), shared, () => true),
    wholeFile(join(site.root, STAND_IN_FILE), standIn, (text) => text.includes(STAND_IN_SIGNATURE)),
  ]
}

/** `shared` is the project to name in the repository, with `--shared`. */
export async function planConnecting(
  site: Site,
  clients: readonly ClientName[],
  url: string,
  shared: { id: string; name: string } | null,
): Promise<Edits> {
  const added = clients.flatMap((client) => {
    const inRepository = shared || hasSharedHooks(site, client) ? SETUPS[client].sharedParts?.(site, url) : []
    // Without `--shared`, what a teammate committed stays as it is, and only the user's own files take note of it.
    return [...SETUPS[client].userParts(), ...(inRepository ?? []).filter(({ owner }) => shared || owner)]
  })
  if (shared) added.push(...projectFiles(site, sharedFileText(url, shared), await standInScript(url)))
  return planEdits(
    added,
    clients.flatMap((client) => SETUPS[client].formerParts?.(site) ?? []),
  )
}

export interface Leaving {
  /** The repository, and the clients that leave it. With `isLast`, no client stays. */
  repository: { site: Site; clients: readonly ClientName[]; isLast: boolean } | null
  /** The clients whose hooks leave the user's own settings. */
  machine: readonly ClientName[]
  /** The clients that stay connected there. Two clients may share a file. */
  staying: readonly ClientName[]
}

export function planDisconnecting({ repository, machine, staying }: Leaving): Edits {
  const removed: Part[] = []
  if (repository) {
    const { site, clients, isLast } = repository
    for (const { sharedParts, formerParts } of clients.map((client) => SETUPS[client])) {
      removed.push(...(sharedParts?.(site, '') ?? []), ...(formerParts?.(site) ?? []))
    }
    if (isLast) removed.push(...projectFiles(site))
  }
  const needed = staying.flatMap((client) => SETUPS[client].userParts()).map(({ path }) => path)
  const own = machine.flatMap((client) => SETUPS[client].userParts())
  return planEdits([], [...removed, ...own.filter(({ path }) => !needed.includes(path))])
}
