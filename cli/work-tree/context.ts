/** Posts to a path under /api/v1. Resolves with any JSON answer, and rejects when the server cannot be reached. */
export type Send = (
  path: string,
  body: unknown,
  idempotencyKey: string,
) => Promise<{ status: number; body: unknown }>

export interface WorkTreeContext {
  /** The top of the work tree that the call runs in. */
  root: string
  /** Outside the repository, and the same for all of this person's runs. */
  stateFolder: string
  runId: string
  send: Send
}

export interface Call {
  /** The client's id for the call, if it has one. */
  id?: string | undefined
  /** Identifies the call when the client gives no id. The hooks before and after the call compute the same key. */
  key: string
  /** The repository's other work trees that the call names. */
  otherRoots?: readonly string[] | undefined
}

export interface PermittedCall extends Call {
  /** The sequence number of the tape event that permitted the call. */
  seq: number
  /** For a file tool, the files that it writes. */
  paths?: readonly string[] | undefined
  /** For a file tool, all the text in its input. */
  text?: string | undefined
}
