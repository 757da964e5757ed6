import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { type ScopeCaution, scopeCaution } from '@/lib/domain/paths/caution'
import {
  compileWithin,
  exceptionsInScope,
  type GrantedPaths,
  grantOf,
  requestedPaths,
} from '@/lib/domain/paths/closed'
import { compileProtection } from '@/lib/domain/paths/protected'

export type PathFlag = ScopeCaution | 'protected' | 'guessed'

/** What the reviewer has ticked, unticked or added. */
export type PathEdits = [path: string, granted: boolean][]

export interface PathRow {
  path: string
  granted: boolean
  /** False for a path that a reviewer added. */
  requested: boolean
  /** For a companion file such as a lockfile, the manifest with which it is granted. */
  manifest?: string
  /** A reviewer took it out of an earlier Act. */
  wasRemoved: boolean
  /** The path is ticked but not granted, because it lies inside a folder that is unticked. */
  isInsideClosed: boolean
}

type Scope = Pick<RevisionSummary, 'files' | 'companions'>

/**
 * The earlier Acts' choices, which decide the paths that start out ticked. `lastGranted` is null until this revision has an
 * Act.
 */
export interface Earlier {
  lastGranted: string[] | null
  removed: string[]
  /** What the run's last Act granted, on whichever revision. */
  kept: string[]
}

/** Whether a reviewer has taken out a path, or a folder that holds it. */
function compileRemoved({ removed, kept }: Earlier): (path: string) => boolean {
  const [isInside, isKept] = [compileWithin(removed), new Set(kept)]
  return (path) => removed.length > 0 && isInside(path) && !isKept.has(path)
}

/** Every path that is or was on offer, and whether it is ticked. */
function ticksOf(scope: Scope, earlier: Earlier, edits: PathEdits): Map<string, boolean> {
  const { lastGranted, removed } = earlier
  const edited = new Map(edits)
  const manifests = new Map(scope.companions.map(({ path, manifest }) => [path, manifest]))
  const requested = requestedPaths(scope)
  const wasRemoved = compileRemoved(earlier)
  const starting = new Set(lastGranted ?? requested.filter((path) => !wasRemoved(path)))
  const paths = new Set([...requested, ...starting, ...removed, ...edited.keys()])
  const isTicked = (path: string): boolean =>
    edited.get(path) ?? edited.get(manifests.get(path) ?? '') ?? starting.has(path)
  return new Map(Array.from(paths, (path) => [path, isTicked(path)]))
}

/** The rows to show, and exactly what they grant. During an Act, `granted` is what it did grant. */
export function shownGrant(
  scope: Scope,
  earlier: Earlier,
  edits: PathEdits,
  granted?: GrantedPaths,
): GrantedPaths & { rows: PathRow[] } {
  const ticks = ticksOf(scope, earlier, edits)
  const pathsWith = (tick: boolean): string[] => [...ticks.keys()].filter((path) => ticks.get(path) === tick)
  const { files, except } = granted ?? grantOf(pathsWith(true), pathsWith(false))
  const manifests = new Map(scope.companions.map(({ path, manifest }) => [path, manifest]))
  const [isRequested, isGranted, wasRemoved] = [
    new Set(requestedPaths(scope)),
    new Set(files),
    compileRemoved(earlier),
  ]
  // A path that was removed long ago gets a row only while it makes a difference.
  const matters = new Set([
    ...isRequested,
    ...exceptionsInScope({ files, except }),
    ...pathsWith(true),
    ...(earlier.lastGranted ?? []),
  ])
  const rows = [...ticks]
    .filter(([path]) => matters.has(path))
    .map(([path, isTicked]) => ({
      path,
      granted: isGranted.has(path),
      requested: isRequested.has(path),
      manifest: manifests.get(path),
      wasRemoved: wasRemoved(path),
      isInsideClosed: isTicked && !isGranted.has(path),
    }))
  return { rows, files, except }
}

/**
 * Records that a path was ticked or unticked. An edit that returns the path to its starting state is dropped. Otherwise it
 * would go on granting a path that a later revision leaves out.
 */
export function withEdit(
  scope: Scope,
  earlier: Earlier,
  edits: PathEdits,
  [path, granted]: PathEdits[number],
): PathEdits {
  const others = edits.filter(([edited]) => edited !== path)
  const otherwise = ticksOf(scope, earlier, others).get(path) ?? false
  return otherwise === granted ? others : [...others, [path, granted]]
}

export function pathFlagger(
  projectList: readonly string[],
  guessed: readonly string[] = [],
): (path: string) => PathFlag | null {
  const isProtected = compileProtection(projectList)
  const isGuessed = new Set(guessed)
  return (path) =>
    isProtected(path) ? 'protected' : (scopeCaution(path) ?? (isGuessed.has(path) ? 'guessed' : null))
}
