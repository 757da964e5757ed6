import { join, relative } from 'node:path'
import { CLIENTS, type ClientName } from '@/clients'
import { ActgateError } from '@/lib/domain/errors'
import { listStoredConnections } from '../connection/store'
import { type Edits, type Part, planEdits } from './files/edits'
import { withLinesAdded } from './files/text'
import type { Placement } from './setup'
import { SETUPS } from './setups'
import type { Site } from './site'

/** Hooks that a teammate committed are kept, since a second set would report every call twice. */
export function choosePlacement(site: Site, client: ClientName, wantsShared: boolean): Placement {
  const setup = SETUPS[client]
  const canShare = setup.placements.includes('shared')
  if (wantsShared && !canShare) {
    const message = `${CLIENTS[client].title} reads no settings from a repository. Leave out --shared.`
    throw new ActgateError('invalid_request', message)
  }
  return wantsShared || (canShare && setup.isInstalled(site, 'shared'))
    ? 'shared'
    : setup.personalPlacement(site)
}

/** The edits that leave the client's hooks in this placement alone, or with null in none. */
export function planPlacement(site: Site, client: ClientName, wanted: Placement | null): Edits {
  const setup = SETUPS[client]
  const servesOthers = listStoredConnections().some(
    (other) => other.repository !== site.repository && other.clients?.[client] === 'user',
  )
  const partsOf = (placement: Placement): Part[] => {
    const parts = setup.parts(site, placement)
    return placement === 'local' && parts[0] ? [...parts, exclusion(site, parts[0].path)] : parts
  }
  const former = setup.placements.filter((each) => each !== wanted && !(each === 'user' && servesOthers))
  const removed = former.flatMap(partsOf)
  return planEdits(wanted ? partsOf(wanted) : [], removed)
}

/** Keeps a personal file out of `git status`, without touching .gitignore. */
function exclusion(site: Site, path: string): Part {
  const lines = ['# actgate connect', `/${relative(site.mainRoot, path).replaceAll('\\', '/')}`]
  const present = new RegExp(`^${lines.join('\\r?\\n')}(\\r?\\n|$)`, 'm')
  return {
    path: join(site.repository, 'info', 'exclude'),
    add: (text) => (present.test(text) ? text : withLinesAdded(text, lines)),
    remove: (text) => text.replace(present, ''),
  }
}
