export const FILE_STATUSES = ['added', 'modified', 'deleted', 'renamed'] as const
export type FileStatus = (typeof FILE_STATUSES)[number]

export const ATTRIBUTIONS = ['permitted', 'drift', 'unattributed'] as const
export type Attribution = (typeof ATTRIBUTIONS)[number]

/** How drift was closed: the content came back, a later Act covered it, or a person claimed it. */
export const RESOLUTIONS = ['restored', 'covered', 'claimed'] as const
export type Resolution = (typeof RESOLUTIONS)[number]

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
