export interface Anchor {
  quote: string
  prefix?: string
  suffix?: string
}

export interface Span {
  start: number
  end: number
}

const CONTEXT_LENGTH = 48
const LONGEST_QUOTE = 2000
/** A shorter quote may well turn up again by chance, so the text beside it must agree too. */
const DISTINCTIVE_LENGTH = 20
const AGREEING_LENGTH = 4
/** Rewrapping or restyling a passage leaves its comments in place, and a quote may come from the source. */
const IGNORED = /[\s*_`#|]/g
const KEPT = /[^\s*_`#|]/g

export function anchorAt(text: string, span: Span): Anchor | null {
  const selected = text.slice(span.start, span.end)
  const quote = selected.trim().slice(0, LONGEST_QUOTE)
  if (squeeze(quote) === '') return null
  const start = span.start + selected.indexOf(quote)
  const end = start + quote.length
  return {
    quote,
    prefix: text.slice(Math.max(start - CONTEXT_LENGTH, 0), start),
    suffix: text.slice(end, end + CONTEXT_LENGTH),
  }
}

function squeeze(text: string): string {
  return text.replace(IGNORED, '')
}

/** How far `context` reads the same as `text`, going from `from` in one direction. */
function agreement(text: string, from: number, context: string, step: 1 | -1): number {
  let length = 0
  while (
    length < context.length &&
    text[from + length * step] === context.at(step === 1 ? length : -1 - length)
  ) {
    length += 1
  }
  return length
}

/** Finds anchors in a text. Null means that the quoted text is gone. */
export function anchorFinder(text: string): (anchor: Anchor) => Span | null {
  const squeezed = squeeze(text)
  const offsets = Uint32Array.from(text.matchAll(KEPT), (match) => match.index)
  return (anchor) => {
    const quote = squeeze(anchor.quote)
    const prefix = squeeze(anchor.prefix ?? '')
    const suffix = squeeze(anchor.suffix ?? '')
    if (quote === '') return null
    const needed =
      quote.length < DISTINCTIVE_LENGTH ? Math.min(AGREEING_LENGTH, prefix.length + suffix.length) : 0
    let best = { at: -1, score: needed - 1 }
    for (let at = squeezed.indexOf(quote); at !== -1; at = squeezed.indexOf(quote, at + 1)) {
      const score =
        agreement(squeezed, at - 1, prefix, -1) + agreement(squeezed, at + quote.length, suffix, 1)
      if (score > best.score) best = { at, score }
    }
    if (best.at === -1) return null
    return { start: offsets[best.at] ?? 0, end: (offsets[best.at + quote.length - 1] ?? 0) + 1 }
  }
}
