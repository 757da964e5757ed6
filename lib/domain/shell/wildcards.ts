/** Whether the text fits a pattern in which only `*` is special. It never backtracks, whatever the pattern. */
export function matchesWildcards(pattern: string, text: string): boolean {
  const [head = '', ...rest] = pattern.split('*')
  const tail = rest.pop()
  if (tail === undefined) return pattern === text
  if (!text.startsWith(head)) return false
  let position = head.length
  for (const piece of rest) {
    const found = text.indexOf(piece, position)
    if (found < 0) return false
    position = found + piece.length
  }
  return text.length - tail.length >= position && text.endsWith(tail)
}
