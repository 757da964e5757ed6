import { memo, type ReactElement, type Ref } from 'react'
import { drawNodes, Literal } from '@/components/markdown/draw'
import type { PlanLayout } from './layout'
import '@/components/markdown/markdown.css'

const HAN = /\p{Script=Han}/u

interface PlanTextProps {
  layout: PlanLayout
  ref: Ref<HTMLElement>
}

/** Drawn once for each revision: nothing else that happens to the run reaches it. */
export const PlanText = memo(function PlanText({ layout, ref }: PlanTextProps): ReactElement {
  return (
    <article
      ref={ref}
      tabIndex={-1}
      lang={layout.outline.some(({ text }) => HAN.test(text)) ? 'zh' : undefined}
      className="markdown reading outline-none **:scroll-mt-6 **:scroll-mb-48 [&_[tabindex='-1']]:outline-none"
    >
      <Literal text={layout.before} />
      {drawNodes(layout.nodes)}
      <Literal text={layout.after} />
    </article>
  )
})
