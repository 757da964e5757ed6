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
  /** The same before and after the call. It pairs the two when there is no id. */
  key: string
  /** The repository's other work trees that the call names. */
  otherRoots?: readonly string[] | undefined
}

export interface PermittedCall extends Call {
  /** Of the event that permitted it. */
  seq: number
  /** For a file tool, the files that it writes. */
  paths?: readonly string[] | undefined
  /** For a file tool, all the text in its input. */
  text?: string | undefined
}
