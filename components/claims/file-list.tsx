import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge, type Tone } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { statusOf, type Transition } from '@/lib/domain/changes/attribute'

export interface FileRow {
  file: Transition
  label: string
  tone: Tone
  detail?: ReactNode
  /** Left out when the viewer cannot claim it. */
  onClaim?: (() => void) | undefined
}

const PAGE = 50

export function FileList({ rows }: { rows: readonly FileRow[] }): ReactElement {
  const t = useTranslations('claims')
  const [shown, setShown] = useState(PAGE)
  return (
    <ul className="divide-y">
      {rows.slice(0, shown).map(({ file, label, tone, detail, onClaim }) => (
        <li key={`${label} ${file.path}`} className="flex min-h-11 items-center gap-3 px-4 py-1.5">
          <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1">
            <span className="sm:w-24">
              <Badge tone={tone}>{label}</Badge>
            </span>
            <span className="wrap-anywhere min-w-0 font-mono text-xs">
              <Revealed text={file.path} />
            </span>
            <span className="text-muted text-xs">
              {t(`status.${file.old_blob === file.new_blob ? 'mode' : statusOf(file)}`)}
              {detail && <> · {detail}</>}
            </span>
          </div>
          {onClaim && (
            <Button size="sm" aria-label={t('claimFile', { path: file.path })} onClick={onClaim}>
              {t('claim')}
            </Button>
          )}
        </li>
      ))}
      {rows.length > shown && (
        <li className="px-4 py-2">
          <Button size="sm" variant="ghost" onClick={() => setShown(shown * 4)}>
            {t('showMore', { count: rows.length - shown })}
          </Button>
        </li>
      )}
    </ul>
  )
}
