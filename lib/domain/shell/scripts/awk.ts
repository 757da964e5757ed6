import { isKnownText, NUMBER } from '../argument'

export interface AwkProgram {
  /** The files that `print > "name"` writes. */
  writes: string[]
}

const TOKEN = /[ \t\r]+|\\\n|#[^\n]*|"(?:[^"\\\n]|\\.){0,5000}"|[\w.]+|\|\||&&|\+\+|--|>>|>=|[^"]/y
const REGEX = /\/(?:\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\\n[]|\[(?!:)){0,500}\]|\\.|[^/\\\n[]){0,5000}\//y
const KEYWORDS_BEFORE_REGEX = /^(print|printf|return|case|in|else|do|exit)$/
const OPENS_CONDITION = /^(if|while|for)$/

/** Whether a slash after this token divides, rather than opens a regular expression. */
function endsOperand(token: string): boolean {
  return /^([\w."\])]|\+\+|--|\/.)/.test(token) && !KEYWORDS_BEFORE_REGEX.test(token)
}

function tokenize(text: string): string[] | null {
  const tokens: string[] = []
  const conditions: boolean[] = []
  let afterOperand = false
  for (let position = 0; position < text.length; ) {
    const pattern: RegExp = text[position] === '/' && !afterOperand ? REGEX : TOKEN
    pattern.lastIndex = position
    const token = pattern.exec(text)?.[0]
    if (token === undefined) return null
    position += token.length
    if (/^([ \t\r#]|\\\n)/.test(token)) continue
    if (token === '(') conditions.push(OPENS_CONDITION.test(tokens.at(-1) ?? ''))
    const closesCondition = token === ')' && conditions.pop()
    afterOperand = endsOperand(token) && !closesCondition
    tokens.push(token)
  }
  return tokens
}

/** Null when the program can run a command, loads code, or writes to a file whose name it computes. */
export function readAwkProgram(source: string): AwkProgram | null {
  const text = source.replaceAll(NUMBER, '1')
  const tokens = isKnownText(text) ? tokenize(text) : null
  if (!tokens) return null
  const writes: string[] = []
  // Inside a print statement and outside parentheses, `>` is a redirect. Everywhere else it compares.
  let printDepth: number | null = null
  let depth = 0
  for (const [index, token] of tokens.entries()) {
    if (token === '|' || token === '@' || /^[\d.]*system$/.test(token)) return null
    if (token === '(' || token === '[') depth += 1
    else if (token === ')' || token === ']') depth -= 1
    else if (token === 'print' || token === 'printf') printDepth = depth
    else if (token === ';' || token === '}') printDepth = null
    else if (token === '\n' && !/^(,|&&|\|\||\?|:|\n)$/.test(tokens[index - 1] ?? '')) printDepth = null
    else if (token.startsWith('>') && printDepth !== null && depth <= printDepth) {
      const name = /^"([^\\]+)"$/.exec(tokens[index + 1] ?? '')?.[1]
      if (!name || source.includes(NUMBER) || !/^[;}\n]$/.test(tokens[index + 2] ?? ';')) return null
      writes.push(name)
    }
  }
  return { writes }
}
