export const FILE_STATUSES = ['added', 'modified', 'deleted', 'renamed'] as const
export type FileStatus = (typeof FILE_STATUSES)[number]

/** A `watched` change is one that no Act covered, in a project that is only watched. */
export const ATTRIBUTIONS = ['permitted', 'watched', 'drift', 'unattributed'] as const
export type Attribution = (typeof ATTRIBUTIONS)[number]

export const ALLOWED_ATTRIBUTIONS = ['permitted', 'watched'] as const
export type AllowedAttribution = (typeof ALLOWED_ATTRIBUTIONS)[number]

/** Whether the gate let a change happen, so that nobody has to take it back or claim it. */
export function wasAllowed(attribution: string): attribution is AllowedAttribution {
  return attribution === 'permitted' || attribution === 'watched'
}

/**
 * How drift or an unattributed change was closed: it was taken back, a later Act covered it, a person claimed it,
 * another run turned out to have made it, or it left the work tree with a stash or a branch. Only the last opens again.
 */
export const RESOLUTIONS = ['restored', 'covered', 'claimed', 'elsewhere', 'set_aside'] as const
export type Resolution = (typeof RESOLUTIONS)[number]

/** Whether an edit still counts as its run's own work: it was allowed, or it is drift that nobody took back or claimed. */
export function isRunsOwn({
  attribution,
  resolution,
}: {
  attribution: string
  resolution: string | null
}): boolean {
  return (
    wasAllowed(attribution) ||
    (attribution === 'drift' && resolution !== 'restored' && resolution !== 'claimed')
  )
}

/** Why the patch of a run's net change cannot hold a file. */
export const OMISSIONS = ['binary', 'secret', 'masked', 'not_kept', 'special', 'interleaved'] as const
export type Omission = (typeof OMISSIONS)[number]

/** A `redo` takes an `undo` back. */
export const CHANGE_SOURCES = ['executor', 'work_tree', 'undo', 'redo'] as const
export type ChangeSource = (typeof CHANGE_SOURCES)[number]

export interface FileChange {
  path: string
  /** Set on a rename. */
  oldPath: string | null
  status: FileStatus
  oldBlob: string | null
  newBlob: string | null
  oldMode: string | null
  newMode: string | null
  binary: boolean
  additions: number
  deletions: number
  /** The file's unified diff, for display. Null when it is binary or too long. */
  patch: string | null
}
