import type { LanguageRegistration } from 'shiki/core'

/** Stands in for the grammars that next.config.mjs leaves out, so that such files show as plain text. */
const grammars: LanguageRegistration[] = ['ada', 'ahk2', 'gnuplot', 'nginx', 'org', 'racket'].map((name) => ({
  name,
  scopeName: `source.${name}`,
  patterns: [],
  repository: {},
}))

export default grammars
