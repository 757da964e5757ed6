import type { Hazard } from './hazards/types'
import type { PathPattern } from './path-pattern'

/** `tree` is whatever is at the path with all that is below it; `folder` is an empty folder being made. */
export type WriteKind = 'file' | 'tree' | 'folder'

export interface WrittenPath extends PathPattern {
  kind: WriteKind
  /** What is copied, moved or linked here. If `path` is a folder, the write lands in it under this name. */
  source?: PathPattern
  /** The command itself shows that `path` is such a folder, as in `cp a dir/`. */
  intoFolder?: boolean
  /** The command removes or replaces the directory entry. If the path is a symlink, the link changes and its target does not. */
  unlinks?: boolean
}

export type Effect = 'read' | 'write' | 'unknown'

/** One simple command of a compound. A wrapper and the command that it runs are listed apart. */
export interface SimpleCommand {
  /** The program and its arguments, expanded. */
  words: readonly Argument[]
  /** The folder that it runs in, which may hold markers (argument.ts). */
  directory: string
  /** `NAME=value` for each variable set for this command that may change what it does. */
  assignments: readonly string[]
  effect: Effect
  /** False for what neither a rule nor a request may declare harmless: commits and programs that write files. */
  ruleMayAllow: boolean
  /** The text on its standard input, when the command shows it. */
  input?: string
  /** The files that it writes, by itself or through a redirect. */
  files?: readonly string[]
  /** What it does that may be impossible to undo. Missing when there is nothing. */
  hazards?: readonly Hazard[]
}

export interface Classification {
  /** `unknown` wins over `write`, and `writes` still lists the paths that are known. */
  effect: Effect
  writes: readonly WrittenPath[]
  commands: readonly SimpleCommand[]
  /** Text of unknown effect that is not a command, such as a syntax error or `PATH=…`. */
  unknownSyntax: readonly string[]
  /** The part of the command that would use Actgate's administration or reach its data, as an agent might to approve itself. */
  selfApproval: string | null
}

/** Where a call runs, as far as the caller said. */
export interface Surroundings {
  /** Relative to the root, or absolute. */
  cwd?: string | undefined
  root?: string | undefined
  home?: string | undefined
  /** The server's own data folder. */
  dataFolder?: string | undefined
  /** The client may run the command with `sh` in place of Bash. */
  mayUseSh?: boolean | undefined
}

/** One word after expansion. Parts that only running the command would show are markers (argument.ts). */
export interface Argument {
  text: string
  /** Set when the shell would match the word against file names. */
  glob?: string
  /** It may stand for any number of words. */
  many?: boolean
  /** Its only unknown parts are single file names, put there by `find -exec` or `xargs -I`. */
  filledIn?: boolean
}
