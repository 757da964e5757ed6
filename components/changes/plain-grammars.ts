import type { LanguageRegistration } from 'shiki/core'
import plainLanguages from './plain-languages.json'

/** Stands in for the grammars that next.config.mjs leaves out, so that such files show as plain text. */
const grammars: LanguageRegistration[] = plainLanguages.map((name) => ({
  name,
  scopeName: `source.${name}`,
  patterns: [],
  repository: {},
}))

export default grammars
