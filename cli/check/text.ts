/** A name cannot start a line, move the cursor, reorder its neighbours or pass for a CI system's command. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cf}\u2028\u2029]|#(?=#\w*\[)/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  )
}

/** The text as a span of code in Markdown, where it stays text. */
export function code(text: string): string {
  // In a table, a backslash would undo the escape of a bar that follows it.
  const shown = printable(text).replace(/\\(?=\|)/g, '\\u{5c}')
  const longestRun = Math.max(0, ...Array.from(shown.matchAll(/`+/g), ([run]) => run.length))
  const fence = '`'.repeat(longestRun + 1)
  return longestRun === 0 ? `${fence}${shown}${fence}` : `${fence} ${shown} ${fence}`
}
