import { ImageOff } from 'lucide-react'
import { createElement, Fragment, type ReactElement, type ReactNode } from 'react'
import { CodeBlock } from './code-block'
import { type MarkdownNode, textOf } from './node'
import { reveal } from './revealed'

const OPENABLE = /^(?:https?:\/\/|mailto:)[^\s\p{C}]+$/iu
const LINE_BREAK_TAG = /^<br\s*\/?>$/i
const OWN_LINE =
  /^(?:[^\s:：]{1,30}(?:: |：)|[\u2500-\u257F|•·→①-⑳]|\p{Emoji_Presentation}|[(（]?\d+[、)）.])/u
/** The page has an h1, and the card around the text an h2. */
const TOP_HEADING = 3

function attribute({ attributes }: MarkdownNode, name: string): string {
  return attributes[name] ?? ''
}

function target(node: MarkdownNode, address: string): ReactElement {
  const title = attribute(node, 'title')
  return <span className="markdown-target"> ({reveal(title ? `${address} "${title}"` : address)})</span>
}

function link(node: MarkdownNode): ReactElement {
  const address = attribute(node, 'href')
  const text = textOf(node)
  const label = drawNodes(node.children)
  const isOwnLabel = text === address && attribute(node, 'title') === ''
  return (
    <>
      {OPENABLE.test(address) && text.trim() !== '' ? (
        <a href={address} target="_blank" rel="noreferrer nofollow" className="link">
          {label}
        </a>
      ) : (
        label
      )}
      {!isOwnLabel && target(node, address)}
    </>
  )
}

function image(node: MarkdownNode): ReactElement {
  return (
    <span className="markdown-image">
      <ImageOff aria-hidden />
      {reveal(node.content)}
      {target(node, attribute(node, 'src'))}
    </span>
  )
}

function table(node: MarkdownNode): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard.
    <div tabIndex={0} data-line={node.line} className="markdown-table">
      <table>{drawNodes(node.children)}</table>
    </div>
  )
}

function cell(node: MarkdownNode): ReactElement {
  const text = textOf(node)
  const Cell = node.tag === 'th' && text !== '' ? 'th' : 'td'
  return (
    <Cell data-align={attribute(node, 'style').split(':')[1]} data-long={text.length > 24 || undefined}>
      {drawNodes(node.children)}
    </Cell>
  )
}

/** Items keep the numbers that they were written with, unless every one has the same. */
function list({ tag, line, children }: MarkdownNode): ReactElement {
  const numbered = new Set(children.map((item) => item.info)).size > 1
  const items = children.map((item, index) => (
    <li key={item.line} value={(numbered || index === 0) && item.info ? item.info : undefined}>
      {drawNodes(item.children)}
    </li>
  ))
  return createElement(tag, { 'data-line': line }, items)
}

function heading(node: MarkdownNode): ReactElement {
  const tag = textOf(node) === '' ? 'p' : `h${Math.min(TOP_HEADING + node.rank, 6)}`
  return createElement(tag, { 'data-line': node.line, 'data-heading': node.tag }, drawNodes(node.children))
}

/** A line that starts with a label or as part of a drawing was meant to stand alone. Any other continues the one above. */
function startsOwnLine([first, second]: readonly MarkdownNode[]): boolean {
  const start = [first, second].map((node) => (node ? textOf(node) : ''))
  const isBold = first?.type === 'strong_open' || (start[0] === '' && second?.type === 'strong_open')
  return isBold || OWN_LINE.test(start.join(''))
}

function drawNode(node: MarkdownNode): ReactNode {
  const { line, children } = node
  switch (node.type) {
    case 'inline':
      return drawNodes(children)
    case 'paragraph_open':
    case 'blockquote_open':
    case 'thead_open':
    case 'tbody_open':
    case 'tr_open':
    case 'strong_open':
    case 'em_open':
    case 's_open':
      return createElement(node.tag, { 'data-line': line }, drawNodes(children))
    case 'heading_open':
      return heading(node)
    case 'bullet_list_open':
    case 'ordered_list_open':
      return list(node)
    case 'table_open':
      return table(node)
    case 'th_open':
    case 'td_open':
      return cell(node)
    case 'link_open':
      return link(node)
    case 'image':
      return image(node)
    case 'code_inline':
      return <code>{reveal(node.content)}</code>
    case 'fence':
    case 'code_block':
      return <CodeBlock info={node.info.trim()} code={node.content.replace(/\n$/, '')} line={line} />
    case 'html_block':
      return <Literal text={node.content} line={line} />
    case 'html_inline':
      return (
        <>
          <span className="markdown-literal">{reveal(node.content)}</span>
          {LINE_BREAK_TAG.test(node.content) && <br />}
        </>
      )
    case 'softbreak':
    case 'hardbreak':
      return '\n'
    case 'hr':
      return <hr />
    default:
      return [...reveal(node.content), children.length > 0 && drawNodes(children)]
  }
}

export function drawNodes(nodes: readonly MarkdownNode[]): ReactNode {
  return nodes.map((node, index) => {
    const flows = node.type === 'softbreak' && !startsOwnLine(nodes.slice(index + 1, index + 3))
    // The line break stays in the text, where a comment's quote looks for it.
    const drawn = flows ? <span className="whitespace-normal">{'\n'}</span> : drawNode(node)
    // biome-ignore lint/suspicious/noArrayIndexKey: the nodes of one text never change places.
    return <Fragment key={index}>{drawn}</Fragment>
  })
}

/** What other renderers would run or hide, exactly as it was written. */
export function Literal({ text, line }: { text: string; line?: number }): ReactElement | null {
  if (text.trim() === '') return null
  return (
    <pre data-line={line} className="markdown-literal">
      {reveal(text.trimEnd())}
    </pre>
  )
}
