import { type Anchor, anchorAt, anchorFinder } from './anchor'

export const PASSAGES = 'p, pre, tr, [data-heading]'

/** Turns a selection into an anchor, and an anchor back into a place on the page. */
export interface TextIndex {
  anchorOf: (range: Range) => Anchor | null
  rangeOf: (anchor: Anchor) => Range | null
}

interface Piece {
  node: Text
  start: number
}

function separator(previous: Element | null | undefined, block: Element | null | undefined): string {
  if (previous === block) return ''
  return block?.matches('td, th') && block.parentElement === previous?.parentElement ? ' | ' : '\n'
}

export function indexText(root: Element): TextIndex {
  const pieces: Piece[] = []
  let text = ''
  let previous: Element | null | undefined
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const node = walker.currentNode as Text
    const block = node.parentElement?.closest(`${PASSAGES}, td, th, [data-controls]`)
    if (block?.hasAttribute('data-controls')) continue
    text += separator(previous, block)
    pieces.push({ node, start: text.length })
    text += node.data
    previous = block
  }
  const find = anchorFinder(text)

  return {
    anchorOf(range) {
      const selected = pieces.filter(({ node }) => range.intersectsNode(node))
      const first = selected[0]
      const last = selected.at(-1)
      if (!first || !last) return null
      return anchorAt(text, {
        start: first.start + (first.node === range.startContainer ? range.startOffset : 0),
        end: last.start + (last.node === range.endContainer ? range.endOffset : last.node.length),
      })
    },
    rangeOf(anchor) {
      const span = find(anchor)
      const first = span && pieces.findLast(({ start }) => start <= span.start)
      const last = span && pieces.findLast(({ start }) => start < span.end)
      if (!span || !first || !last) return null
      const range = new Range()
      range.setStart(first.node, span.start - first.start)
      range.setEnd(last.node, span.end - last.start)
      return range
    },
  }
}
