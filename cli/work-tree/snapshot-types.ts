import type { Conflict, Content } from './content'
import type { UnfinishedMerge } from './git/progress'
import type { GitTraits } from './git/settings'
import type { StatusEntry } from './git/status'

/** The content of a whole work tree: a commit, and the files that differ from it. */
export interface Snapshot {
  takenAt: number
  head: string | null
  branch: string | null
  dirty: DirtyFile[]
  configuration: [path: string, content: Content][]
  traits: GitTraits
  /** The file monitor that the person set up. One that appears during an agent's call is not run. */
  trustedMonitor: GitTraits['monitor']
  refsStamp: string
  headLog: string[]
  stashes: string[]
  unfinishedMerge: UnfinishedMerge | null
}

export interface DirtyFile {
  path: string
  content: Content
  inHead: Content
  state: StatusEntry['state']
  /** While this stays the same, the file need not be read again. */
  fingerprint?: string
  /** Git stores the file's bytes unchanged, with no filter or line-ending conversion. */
  isUnfiltered?: boolean | undefined
  /** An unfinished merge or rebase put this content here. */
  isMerged?: boolean
  conflict?: Conflict | undefined
}
