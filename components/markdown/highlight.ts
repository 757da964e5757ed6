import { createCssVariablesTheme, createHighlighterCore, type ThemedToken } from 'shiki/core'
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript'
import type { Grammar } from './grammars'

const theme = createCssVariablesTheme({ name: 'actgate', variablePrefix: '--code-', fontStyle: false })
const highlighter = createHighlighterCore({
  themes: [theme],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
})

/** The tokens of each line. Their colours are CSS variables, so they follow the page's theme. */
export async function highlight(code: string, grammar: Grammar): Promise<ThemedToken[][]> {
  const shiki = await highlighter
  await shiki.loadLanguage(grammar.load)
  return shiki.codeToTokensBase(code, { lang: grammar.name, theme: 'actgate', tokenizeMaxLineLength: 400 })
}
