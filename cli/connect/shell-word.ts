/** The word as a shell reads it back unchanged. */
export function shellWord(word: string): string {
  return /^[\w/.:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}
