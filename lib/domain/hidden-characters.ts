export interface TextPiece {
  /** For a hidden piece, its code points written out. */
  text: string
  hidden: boolean
}

const HIDDEN = String.raw`[[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u200A\u2028\u2029\u2800\uFFFC]--[\t\n]]`
const ANY_HIDDEN = new RegExp(HIDDEN, 'v')
// The joiners and selectors inside a standard emoji draw that emoji, so they hide nothing.
const EMOJI_OR_HIDDEN = new RegExp(String.raw`(?=\p{Emoji})\p{RGI_Emoji}|(${HIDDEN}+)`, 'gv')
const TAG_OFFSET = 0xe0000
const TAGS_OR_REPEATS = /([\u{E0020}-\u{E007E}]+)|(.)\2*/gsu

/** Splits text into what a screen draws and what it would not: invisible, control and bidirectional characters. */
export function splitHidden(source: string): TextPiece[] {
  const text = source.replaceAll('\r\n', '\n')
  if (!ANY_HIDDEN.test(text)) return [{ text, hidden: false }]
  const pieces: TextPiece[] = []
  let shownFrom = 0
  for (const match of text.matchAll(EMOJI_OR_HIDDEN)) {
    if (match[1] === undefined) continue
    pieces.push({ text: text.slice(shownFrom, match.index), hidden: false })
    pieces.push({ text: spellOut(match[1]), hidden: true })
    shownFrom = match.index + match[1].length
  }
  pieces.push({ text: text.slice(shownFrom), hidden: false })
  return pieces.filter((piece) => piece.text !== '')
}

/** For places that take only a string, such as a label. */
export function revealHidden(text: string): string {
  return splitHidden(text)
    .map((piece) => (piece.hidden ? `[${piece.text}]` : piece.text))
    .join('')
}

function spellOut(run: string): string {
  return Array.from(run.matchAll(TAGS_OR_REPEATS), ([whole, tags]) => {
    const codePoints = Array.from(whole, (character) => character.codePointAt(0) ?? 0)
    // Tag characters mirror ASCII, and a model reads them as words.
    if (tags)
      return `U+E00xx "${codePoints.map((point) => String.fromCharCode(point - TAG_OFFSET)).join('')}"`
    const name = `U+${codePoints[0]?.toString(16).toUpperCase().padStart(4, '0')}`
    return codePoints.length > 1 ? `${name}×${codePoints.length}` : name
  }).join(' ')
}
