/** The line ending that a patch gives to lines whose text it leaves as it was, or null if it has no such line. */
export function changedLineEnding(patch: string): 'crlf' | 'lf' | null {
  const lines = patch.split('\n')
  const removed = new Set(lines.filter((line) => line.startsWith('-')).map((line) => line.slice(1)))
  for (const line of lines.filter((each) => each.startsWith('+'))) {
    const text = line.slice(1)
    if (removed.has(text)) continue
    if (text.endsWith('\r') && removed.has(text.slice(0, -1))) return 'crlf'
    if (removed.has(`${text}\r`)) return 'lf'
  }
  return null
}
