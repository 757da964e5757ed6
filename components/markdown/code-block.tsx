'use client'

import { Fragment, type ReactElement, type ReactNode, useEffect, useRef, useState } from 'react'
import type { ThemedToken } from 'shiki/core'
import { Diagram } from './diagram'
import { grammarFor } from './grammars'
import { reveal } from './revealed'
import { useNearScreen } from './use-near-screen'

const LONGEST_HIGHLIGHTED = 20_000

function coloured(lines: ThemedToken[][]): ReactNode {
  return lines.map((tokens, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: lines of code never change places.
    <Fragment key={index}>
      {index > 0 && '\n'}
      {tokens.map(({ offset, color, content }) => (
        <span key={offset} style={{ color }}>
          {reveal(content)}
        </span>
      ))}
    </Fragment>
  ))
}

function useHighlighted(code: string, language: string, wanted: boolean): ReactNode {
  const [result, setResult] = useState<{ code: string; lines: ThemedToken[][] } | null>(null)
  useEffect(() => {
    const grammar = grammarFor(language)
    if (!wanted || !grammar || code.length > LONGEST_HIGHLIGHTED) return
    import('./highlight')
      .then(({ highlight }) => highlight(code, grammar))
      .then((lines) => setResult({ code, lines }))
      // Plain code is still the whole code.
      .catch(() => setResult(null))
  }, [code, language, wanted])
  return result?.code === code ? coloured(result.lines) : reveal(code)
}

export function CodeBlock({ info, code, line }: { info: string; code: string; line?: number }): ReactElement {
  const frame = useRef<HTMLDivElement>(null)
  const near = useNearScreen(frame)
  const language = info.toLowerCase().split(/[\s:{]/)[0] ?? ''
  const content = useHighlighted(code, language, near)
  return (
    <div ref={frame} data-line={line} className="markdown-code">
      {language === 'mermaid' && <Diagram source={code} wanted={near} />}
      {info && <div className="markdown-code-info">{reveal(info)}</div>}
      <pre>{content}</pre>
    </div>
  )
}
