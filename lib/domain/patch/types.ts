/** Text with one character for each byte (Latin-1), so that content in any encoding survives unchanged. */
export type Bytes = string

export type HunkLine = {
  readonly kind: 'context' | 'removed' | 'added'
  /** With its line end, unless the patch says that it has none. */
  readonly text: Bytes
}

export type Hunk = {
  header: Bytes
  /** Null after a bare `@@`. */
  oldStart: number | null
  /** What follows the line numbers, usually the enclosing function. */
  heading: Bytes
  lines: HunkLine[]
  /** How the body compares with the counts in the header. */
  counts: 'right' | 'short' | 'wrong'
  /** Empty lines at the end, which may be context or only a gap before what follows. */
  trailingBlanks: number
}

export type BinaryHunk = { method: 'literal' | 'delta'; size: number; lines: Bytes[] }

export type FilePatch = {
  action: 'create' | 'modify' | 'delete' | 'rename' | 'copy'
  /** The file that is read. It differs from `path` only in a rename or a copy. */
  source: Bytes
  path: Bytes
  newMode: string | null
  /** The blob ids on the `index` line. They may be shortened, or made up by a model. */
  oldId: string | null
  newId: string | null
  hunks: Hunk[]
  binary: BinaryHunk | null
}

/** One commit of a series, or the whole of a plain diff. */
export type PatchStep = { subject: string | null; files: FilePatch[] }

export function readable(bytes: Bytes): string {
  return Buffer.from(bytes, 'latin1').toString('utf8')
}
