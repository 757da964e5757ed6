import { memo, type ReactElement } from 'react'
import { cn } from '@/components/ui/cn'
import { drawNodes } from './draw'
import { parseMarkdown } from './tree'
import './markdown.css'

/** Untrusted Markdown. It runs nothing, loads nothing and hides nothing. */
export const Markdown = memo(function Markdown({
  text,
  className,
}: {
  text: string
  className?: string
}): ReactElement {
  return <div className={cn('markdown', className)}>{drawNodes(parseMarkdown(text))}</div>
})
