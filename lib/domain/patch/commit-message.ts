const MESSAGE_LENGTH = 20_000

export type Trailer = readonly [key: string, value: string]

/** The subject of a single mail, or the first of a series over a list of them all. */
export function messageFromSubjects(subjects: string[]): string {
  if (subjects.length < 2) return subjects[0] ?? ''
  return `${subjects[0]}\n\n${subjects.map((subject) => `* ${subject}`).join('\n')}`
}

/** The first of `texts` that says anything, then the trailers as a paragraph that the text cannot reach. */
export function commitMessage(texts: (string | undefined)[], trailers: readonly Trailer[]): string {
  const text = texts.map((candidate) => plainText(candidate ?? '')).find(Boolean) ?? 'Apply a patch'
  const keys = new Set(trailers.map(([key]) => key.toLowerCase()))
  const body = text.split('\n').map((line) => (misleadsGit(line, keys) ? `> ${line}` : line))
  const footer = trailers.map(([key, value]) => `${key}: ${oneLine(value)}\n`).join('')
  return footer ? `${body.join('\n')}\n\n${footer}` : `${body.join('\n')}\n`
}

export function oneLine(text: string): string {
  return plainText(text).replace(/\s+/g, ' ')
}

function plainText(text: string): string {
  return text
    .slice(0, MESSAGE_LENGTH)
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .replace(/(?![\n\t])\p{Cc}/gu, '')
    .trim()
}

// A look-alike of our trailers, or a line at which git stops reading a message: `---` and the scissors.
function misleadsGit(line: string, keys: Set<string>): boolean {
  const key = /^\s*([\w-]+)\s*:/.exec(line)?.[1]?.toLowerCase()
  if (key && (keys.has(key) || key.startsWith('actgate-'))) return true
  return /^---(?:\s|$)/.test(line) || /^\S+ -+ >8 -+/.test(line)
}
