import { ANYTHING, NAME, NUMBER } from '../argument'

export interface SedScript {
  /** The files of its `w` commands and flags. */
  writes: string[]
}

class Scanner {
  position = 0
  /** How many names stood where they cannot close a delimiter, as in `s|^|$file: |`. */
  harmlessNames = 0
  readonly text: string

  constructor(text: string) {
    this.text = text
  }

  take(pattern: RegExp): string | null {
    pattern.lastIndex = this.position
    const match = pattern.exec(this.text)
    if (match) this.position = pattern.lastIndex
    return match?.[0] ?? null
  }

  next(): string {
    this.position += 1
    return this.text[this.position - 1] ?? ''
  }

  /** Moves past the closing delimiter. In a regular expression, one inside brackets does not close it. */
  skipDelimited(delimiter: string, isRegex: boolean): boolean {
    if (/^[\\\n[\]]?$/.test(delimiter)) return false
    for (let character = this.next(); character !== ''; character = this.next()) {
      if (character === delimiter) return true
      if (character === NAME && '|#'.includes(delimiter)) this.harmlessNames += 1
      else if (character === '\\') this.next()
      else if (character === '[' && isRegex && this.take(BRACKET_REST) === null) return false
    }
    return false
  }
}

const BRACKET_REST = /\^?\]?(?:\[:\w+:\]|\[(?![:.=])|[^\][\n]){0,500}\]/y
const REST_OF_LINE = /[^\n]*/y

/** Null when the script runs a command (`e`) or is not understood. */
export function readSedScript(source: string): SedScript | null {
  const text = source.replaceAll(NUMBER, '1')
  if (text.includes(ANYTHING)) return null
  const scanner = new Scanner(text)
  const script: SedScript = { writes: [] }
  for (scanner.take(/[\s;]*/y); scanner.position < text.length; scanner.take(/[\s;]*/y)) {
    if (!skipAddress(scanner)) return null
    if (scanner.take(/ *, */y) !== null && !skipAddress(scanner)) return null
    scanner.take(/[ \t!]*/y)
    if (!readCommand(scanner, script)) return null
  }
  if (text.split(NAME).length - 1 > scanner.harmlessNames) return null
  return script.writes.length > 0 && source.includes(NUMBER) ? null : script
}

function skipAddress(scanner: Scanner): boolean {
  const opening = scanner.take(/\/|\\./y)
  if (opening === null) return scanner.take(/(\$|[+~]?\d+(~\d+)?)?/y) !== null
  return scanner.skipDelimited(opening.slice(-1), true) && scanner.take(/[IM]*/y) !== null
}

function readCommand(scanner: Scanner, script: SedScript): boolean {
  const command = scanner.next()
  if (/[{}=dDgGhHnNpPxzF]/.test(command)) return true
  if (/[lqQ]/.test(command)) return scanner.take(/ *\d*/y) !== null
  if (/[:btT]/.test(command)) return scanner.take(/ *(?:[\w-]+ *)?(?=[;\n}]|$)/y) !== null
  if (/[#rR]/.test(command)) return scanner.take(REST_OF_LINE) !== null
  if (/[aic]/.test(command)) return skipText(scanner)
  if (/[wW]/.test(command)) return readFileName(scanner, script)
  if (command !== 's' && command !== 'y') return false
  const delimiter = scanner.next()
  if (!scanner.skipDelimited(delimiter, command === 's') || !scanner.skipDelimited(delimiter, false))
    return false
  scanner.take(/[gpiImM\d \t]*/y)
  if (scanner.take(/w/y) !== null) return readFileName(scanner, script)
  return scanner.take(/(?=[;\n}#]|$)/y) !== null
}

function skipText(scanner: Scanner): boolean {
  for (let character = scanner.next(); character !== '' && character !== '\n'; character = scanner.next()) {
    if (character === '\\') scanner.next()
  }
  return true
}

function readFileName(scanner: Scanner, script: SedScript): boolean {
  const name = scanner.take(REST_OF_LINE)?.trimStart() ?? ''
  script.writes.push(name)
  return name !== ''
}
