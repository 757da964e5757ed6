import { type Bytes, readable } from './types'

const ENCODED_WORD = /=\?([\w-]+)\?([bq])\?([^?]*)\?=/gi
const SUBJECT_LENGTH = 4000

export function isMailStart(line: Bytes): boolean {
  return /^From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001/.test(line)
}

export type Mail = {
  subject: string | null
  /** Where to look for its diff. */
  next: number
  /** Whether the commit message may go on there, since no summary of files shows where it ends. */
  inMessage: boolean
}

/** Reads the head of one `git format-patch` mail. */
export function readMail(lines: Bytes[], start: number): Mail {
  let end = start + 1
  while (lines[end] && !isMailStart(lines[end] ?? '') && !lines[end]?.startsWith('diff ')) end += 1
  const headers = lines.slice(start, end).join('\n')
  const subject = /^Subject: (.*)$/m.exec(headers.replace(/\n[ \t]+/g, ' '))?.[1]
  const diff = afterSummary(lines, end)
  return { subject: subject ? decodeSubject(subject) : null, next: diff ?? end, inMessage: diff === null }
}

// A commit message may itself quote a diff. The real one follows `---` and the summary of files.
function afterSummary(lines: Bytes[], start: number): number | null {
  let inSummary = false
  let hasTotal = false
  for (let index = start; index < lines.length; index += 1) {
    const line = lines[index] ?? ''
    if (isMailStart(line)) break
    if (hasTotal && line === '') return index
    inSummary = line === '---' || (inSummary && line.startsWith(' '))
    hasTotal = inSummary && (hasTotal || /^ \d+ files? changed/.test(line))
  }
  return null
}

function decodeSubject(header: Bytes): string {
  return readable(header.slice(0, SUBJECT_LENGTH))
    .replace(/\?=\s+=\?/g, '?==?')
    .replace(ENCODED_WORD, decodeWord)
    .replace(/^\[[^\]]*PATCH[^\]]*\]\s*/, '')
    .trim()
}

function decodeWord(word: string, charset: string, encoding: string, text: string): string {
  const unquoted = text
    .replaceAll('_', ' ')
    .replace(/=([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
  const bytes = encoding.toLowerCase() === 'b' ? Buffer.from(text, 'base64') : Buffer.from(unquoted, 'latin1')
  try {
    return new TextDecoder(charset).decode(bytes)
  } catch {
    return word
  }
}
