export interface PathPattern {
  /** Relative to the work tree's root, absolute, or under `~/`. Any `..` is kept, since symlinks change it. */
  path: string
  /** The path is a shell glob, in which a backslash makes the next character literal. */
  glob: boolean
}
