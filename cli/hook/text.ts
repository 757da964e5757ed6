/** Even with every character escaped, this fits in a request. */
const KEPT_AT_EACH_END = 100_000
const LONGEST_TITLE = 100

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n')
}

export function shortened(text: string): string {
  if (text.length <= 2 * KEPT_AT_EACH_END) return text
  return `${text.slice(0, KEPT_AT_EACH_END)}\n[…]\n${text.slice(-KEPT_AT_EACH_END)}`
}

export function titleFrom(words: string): string {
  const line = (words.trim().split('\n', 1)[0] ?? '').trim()
  if (line.length <= LONGEST_TITLE) return line
  // No word is cut in two, because half a secret is no longer recognised and masked.
  const kept = line.slice(0, LONGEST_TITLE).replace(/[\x21-\x7e]+$/, '')
  return `${kept.trim()}…`
}

export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error)
  return /[.。]$/.test(message) ? message : `${message}.`
}
