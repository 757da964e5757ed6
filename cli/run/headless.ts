export type Side = 'init' | 'execute'

export interface Invocation {
  args: string[]
  env?: Record<string, string>
  /** What the client may do without asking, in words for the user. The gate still decides each call. */
  grant: string
  /** The prompt goes on standard input wherever a client reads it there, and so can never be a flag. */
  promptIsArgument?: true
}

export const GRANTS_READING = "reading and Actgate's tools"
export const GRANTS_WORKING = "file edits, shell commands and Actgate's tools"
