import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import type { Bytes } from './types'

const FIRST_HEADER = /^(?:diff --git |\+\+\+ )[^\r\n]*(\r*\n|\r)/m
// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colours start with ESC
const COLOUR = /\x1b\[[\d;]*m/g
const INDENTED_HEADER = /^([ \t]{1,16})(?:diff --git |\+\+\+ )/m

/** The lines of a patch, without what editors, shells and chat windows do to text on its way. */
export function patchLines(patch: Buffer): Bytes[] {
  const text = restoreLineEnds(removeIndent(removeColours(decode(patch))))
  const lines = text.split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}

/** A patch may hold bytes that are not text, so it is decoded only if it starts with a byte order mark, as PowerShell's do. */
function decode(patch: Buffer): Bytes {
  const encoding = getBOMEncoding(patch)
  if (encoding === 'utf-8') return patch.toString('latin1', 3)
  return (encoding ? Buffer.from(legacyHookDecode(patch)) : patch).toString('latin1')
}

// Git never ends a header with CR, so a header tells a converted patch from a patch of CRLF content.
function restoreLineEnds(text: Bytes): Bytes {
  const lineEnd = FIRST_HEADER.exec(text)?.[1] ?? '\n'
  return lineEnd === '\n' ? text : text.replaceAll(lineEnd, '\n').replace(/\r$/, '')
}

// With a plain header, colour codes are the content of a file. Without one, they are `color.ui=always`.
function removeColours(text: Bytes): Bytes {
  return FIRST_HEADER.test(text) ? text : text.replace(COLOUR, '')
}

function removeIndent(text: Bytes): Bytes {
  const indent = FIRST_HEADER.test(text) ? undefined : INDENTED_HEADER.exec(text)?.[1]
  return indent ? `\n${text}`.replaceAll(`\n${indent}`, '\n').slice(1) : text
}
