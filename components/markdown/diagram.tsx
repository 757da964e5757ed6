'use client'

import { Maximize2, Minimize2 } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useEffect, useState } from 'react'
import { Button } from '@/components/ui/button'
import { useTheme } from '@/lib/client/theme'
import type { Picture } from './draw-diagram'

/** Mermaid measures a diagram in the page, where any of these could make the browser fetch something. */
const MAY_LOAD =
  /\b(?:img|icon)["']?\s*:|(?:<|&lt;|#lt;|#60;)\s*(?:img|image|video|audio|source|link|style|script|iframe|object|embed|svg|input)\b|url\s*\(|image-set|@import|\\[\da-f]{2}|\\[ux]|^\s*(?:properties|details)\s+\S+\s*:/im

export function Diagram({ source, wanted }: { source: string; wanted: boolean }): ReactElement {
  const t = useTranslations('plan.text')
  const { resolved } = useTheme()
  const [picture, setPicture] = useState<Picture | 'failed' | null>(null)
  const [fullSize, setFullSize] = useState(false)
  const refused = MAY_LOAD.test(source)

  useEffect(() => {
    if (!wanted || refused) return
    let current = true
    import('./draw-diagram')
      .then(({ drawDiagram }) => drawDiagram(source, resolved))
      .catch(() => 'failed' as const)
      .then((drawn) => current && setPicture(drawn))
    return () => {
      current = false
    }
  }, [source, resolved, wanted, refused])

  if (refused || picture === 'failed') {
    return (
      <div data-controls className="border-b px-3 py-2 text-muted text-xs">
        {refused ? t('diagramRefused') : t('diagramFailed')}
      </div>
    )
  }
  return (
    <div data-controls className="relative rounded-t-[inherit] border-b bg-surface">
      <div tabIndex={fullSize ? 0 : undefined} className="flex min-h-36 overflow-x-auto p-4">
        {picture && (
          // biome-ignore lint/performance/noImgElement: as an image, a diagram can neither run nor style anything.
          <img
            src={picture.address}
            alt={t('diagram')}
            width={picture.width}
            height={picture.height}
            className={fullSize ? 'm-auto max-w-none' : 'm-auto max-h-128 object-contain'}
          />
        )}
      </div>
      {picture && (
        <Button
          variant="ghost"
          size="icon"
          aria-label={t('fullSize')}
          aria-pressed={fullSize}
          onClick={() => setFullSize(!fullSize)}
          className="absolute top-1 right-1"
        >
          {fullSize ? <Minimize2 aria-hidden /> : <Maximize2 aria-hidden />}
        </Button>
      )}
    </div>
  )
}
