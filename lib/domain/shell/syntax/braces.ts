const MOST_WORDS = 1000

/** The words of a brace expansion with no quotes or expansions in it, or null when they are too many to list. */
export function expandBraces(text: string): string[] | null {
  if (text.length > 4096) return null
  const finished: string[] = []
  const pending = [text]
  for (let word = pending.pop(); word !== undefined; word = pending.pop()) {
    const match = /\{([^{}]*)\}/.exec(word)
    if (!match) {
      finished.push(word)
      continue
    }
    const choices = alternatives(match[1] ?? '')
    if (!choices || finished.length + pending.length + choices.length > MOST_WORDS) return null
    const before = word.slice(0, match.index)
    const after = word.slice(match.index + match[0].length)
    pending.push(...choices.map((choice) => before + choice + after).reverse())
  }
  return [...new Set(finished)]
}

function alternatives(inside: string): string[] | null {
  if (inside.includes(',')) return inside.split(',')
  const range = /^(0|[1-9]\d{0,8})\.\.([1-9]\d{0,8})$/.exec(inside)
  const first = Number(range?.[1])
  const count = Number(range?.[2]) - first + 1
  if (!(count > 0 && count <= MOST_WORDS)) return null
  return Array.from({ length: count }, (_, index) => String(first + index))
}
