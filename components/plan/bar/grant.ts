import type { RevisionSummary } from '@/lib/contracts/resources/plan'
import { type ScopeCaution, scopeCaution } from '@/lib/domain/paths/caution'
import { compileProtection } from '@/lib/domain/paths/protected'

export type PathFlag = ScopeCaution | 'protected' | 'guessed'

/** What the reviewer has ticked, unticked or added. */
export type PathEdits = [path: string, granted: boolean][]

export interface PathRow {
  path: string
  granted: boolean
  /** False for a path that a reviewer added. */
  requested: boolean
  /** For a companion, the file that brings it along. */
  manifest?: string
}

type Scope = Pick<RevisionSummary, 'files' | 'companions'>

/** Every path on offer. `lastGranted` is where to start from when the revision has had an Act before. */
export function pathRows(
  { files, companions }: Scope,
  lastGranted: string[] | null,
  edits: PathEdits,
): PathRow[] {
  const edited = new Map(edits)
  const manifests = new Map(companions.map(({ path, manifest }) => [path, manifest]))
  const requested = new Set([...files, ...manifests.keys()])
  const starting = new Set(lastGranted ?? requested)
  const added = edits.filter(([, granted]) => granted).map(([path]) => path)

  return [...new Set([...requested, ...starting, ...added])].map((path) => {
    const manifest = manifests.get(path)
    const lostManifest = manifest !== undefined && edited.get(manifest) === false
    const granted = edited.get(path) ?? (starting.has(path) && !lostManifest)
    return { path, granted, requested: requested.has(path), manifest }
  })
}

/** An edit that only restores a path is dropped, or it would go on granting a path that a later revision leaves out. */
export function withEdit(
  scope: Scope,
  lastGranted: string[] | null,
  edits: PathEdits,
  [path, granted]: PathEdits[number],
): PathEdits {
  const others = edits.filter(([edited]) => edited !== path)
  const otherwise = pathRows(scope, lastGranted, others).some((row) => row.path === path && row.granted)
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
