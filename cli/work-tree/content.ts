/** What git would store at a path, as `MODE ID`, so that two can be compared at once. Null when nothing is there. */
export type Content = string | null

export interface Difference {
  from: Content
  to: Content
}

/** The three versions of a file that a merge could not combine. */
export type Conflict = [base: Content, ours: Content, theirs: Content]

export interface PathChange extends Difference {
  path: string
}

export function contentOf(mode: string | null | undefined, blob: string | null | undefined): Content {
  return !mode || !blob || /^0+$/.test(blob) ? null : `${mode} ${blob}`
}

export function modeOf(content: Content): string | null {
  return content?.slice(0, 6) ?? null
}

export function blobOf(content: Content): string | null {
  return content?.slice(7) ?? null
}

export function isSubmodule(content: Content): boolean {
  return modeOf(content) === '160000'
}
