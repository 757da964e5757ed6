import { isKnownText, joinPath, literal, NAME_BELOW, toPattern } from '../argument'
import { flagTable } from '../options'
import type { Argument } from '../types'
import { readFlags } from './flags'
import { asWildcards, findListing, type Listing } from './listings'
import type { DeleteTarget, Hazard } from './types'

const DELETERS = /^(g?rm|unlink|g?shred|srm|wipe|rimraf|del-cli|trash|trash-put)$/
const NO_VALUES = flagTable('')
const SHRED_FLAGS = flagTable('-n= -s= --iterations= --size= --random-source=')
const RSYNC_FLAGS =
  flagTable(`-e= -f= -T= --rsh= --filter= --exclude= --include= --exclude-from= --include-from=
  --files-from= --chmod= --backup-dir= --link-dest= --log-file=`)
const TAR_FLAGS = flagTable('-f= -C= --file= --directory= --exclude=')

export interface DeleteSurroundings {
  directory: string
  /** The listing that an unknown name came from, by the marker that stands for it. */
  listings: ReadonlyMap<string, Listing>
}

export function canDelete(program: string): boolean {
  return DELETERS.test(program) || /^(g?find|rsync|tar)$/.test(program)
}

export function deleteHazards(
  program: string,
  args: readonly Argument[],
  surroundings: DeleteSurroundings,
): Hazard[] {
  const deleted = deletedBy(program, args)
  if (!deleted || deleted.paths.length === 0) return []
  return [{ kind: 'delete', action: 'delete', targets: targetsOf(deleted, surroundings, 0) }]
}

function deletedBy(program: string, args: readonly Argument[]): Listing | null {
  const has = (pattern: RegExp): boolean => args.some(({ text }) => pattern.test(text))
  if (DELETERS.test(program)) {
    return { paths: readFlags(args, program.endsWith('shred') ? SHRED_FLAGS : NO_VALUES).operands }
  }
  if (/^g?find$/.test(program)) {
    const texts = args.map(({ text }) => text).join(' ')
    const onlyEmpty = /(?<!! |-not )-empty .*-delete/.test(texts) && !has(/^(-o|-or|,|!|-not)$/)
    return has(/^-delete$/) && !onlyEmpty ? findListing(args) : null
  }
  if (program === 'tar') {
    if (!has(/^--remove-files$/)) return null
    const options = readFlags(args, TAR_FLAGS)
    return { paths: [...options.operands, ...options.values('-C --directory')] }
  }
  if (program !== 'rsync') return null
  const options = readFlags(args, RSYNC_FLAGS)
  if (options.has('-n --dry-run')) return null
  const paths = [
    ...(has(/^--del/) ? options.operands.slice(-1) : []),
    ...(has(/^--remove-(source|sent)-files$/) ? options.operands.slice(0, -1) : []),
  ]
  // `host:folder` is on another machine, and so outside the repository.
  return { paths: paths.map((path) => (/^[^/]+:/.test(path.text) ? literal(`/${path.text}`) : path)) }
}

const MOST_HOPS = 4
const LISTED_NAME = /\uFDD3[\uFDD8-\uFDEF]/
/** A name that starts with an unknown part of unknown origin may turn out to be `..`, or to start with `/`. */
const UNBOUNDED_NAME = /(^|\/)(\uFDD4|\uFDD3(?![\uFDD6-\uFDEF]))/

/** Null when one of the paths could be anywhere. */
function targetsOf(
  { paths, names }: Listing,
  surroundings: DeleteSurroundings,
  hops: number,
): DeleteTarget[] | null {
  const targets: DeleteTarget[] = []
  for (const path of paths.filter(({ text }) => text !== '')) {
    const found = hops < MOST_HOPS ? targetsOfPath(path, surroundings, hops) : null
    if (!found) return null
    targets.push(...found.map((target) => (names && !target.names ? { ...target, names } : target)))
  }
  return targets
}

function targetsOfPath(
  path: Argument,
  surroundings: DeleteSurroundings,
  hops: number,
): DeleteTarget[] | null {
  const { directory, listings } = surroundings
  const exact = toPattern(path, directory)
  if (exact) return [exact]
  const full = joinPath(directory, path.text)
  const folder = full.slice(0, full.length - path.text.length)
  if (UNBOUNDED_NAME.test(folder) || path.text.search(UNBOUNDED_NAME) === 0) return null

  const segments = full.split('/')
  const first = segments.findIndex((segment) => !isKnownText(segment))
  const known = segments.slice(0, first).join('/')
  const unknown = segments.slice(first)
  if (first < 0 || unknown.includes('..')) return null
  const lastName = asWildcards(unknown.findLast((segment) => /[^.]/.test(segment)) ?? '*')
  const names = /[^*]/.test(lastName) ? [lastName] : undefined

  const marker = LISTED_NAME.exec(unknown[0] ?? '')
  const startsPath = marker?.index === 0 && known.length <= folder.length
  const listing = startsPath ? listings.get(marker[0]) : undefined
  if (listing) {
    // `rm "$f.bak"` deletes a file beside a listed file, so the listing's name patterns do not apply to it.
    const isListedName =
      unknown[0] === marker?.[0] || /^\/*$/.test(unknown[0]?.slice(NAME_BELOW.length) ?? '')
    const paths = isListedName ? listing.paths : listing.paths.map(parentOfGlob)
    const selected = names ?? (isListedName ? listing.names : undefined)
    return targetsOf({ paths, names: selected }, { listings, directory: known }, hops + 1)
  }
  const below = toPattern(literal(known || '/'), directory)
  if (!below) return null
  // Outside the repository, the first name tells a scratch folder from the rest: `/tmp/build-$id`.
  const firstName = asWildcards(unknown[0] ?? '*')
  if (below.path.startsWith('/') && firstName !== '*') return [{ ...below, names: [firstName] }]
  return [names ? { ...below, names } : below]
}

function parentOfGlob(path: Argument): Argument {
  return literal(path.text.replace(/[^/]*[*?[].*$/s, '') || '.')
}
