import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useMemo } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { cn } from '@/components/ui/cn'
import { exceptionsInScope } from '@/lib/domain/paths/closed'
import type { Grant } from './use-grant'

function PathNote({
  label,
  paths,
  className,
}: {
  label: string
  paths: string[]
  className?: string
}): ReactNode {
  if (paths.length === 0) return null
  return (
    <p className={cn('wrap-anywhere', className)}>
      <span className="mr-1.5 font-medium">{label}</span>{' '}
      <span className="font-mono text-ink">
        <Revealed text={paths.join(', ')} />
      </span>
    </p>
  )
}

/** Whether a text has a path as a word of its own. `src/` is not named by `src/a.ts`, nor `**` by bold text. */
function compileNamed(markdown: string): (path: string) => boolean {
  const words = new Set(
    markdown.split(/[\s`"'|,;:，。：、（）]+/).map((word) => word.replace(/^\.\/|\.$/g, '')),
  )
  return (path) => (/[^*/]/.test(path) && words.has(path)) || markdown.includes(`\`${path}\``)
}

interface PathNotesProps {
  grant: Grant
  markdown: string
  isActing: boolean
}

/**
 * Notes on paths that the plan's text does not reveal, such as granted files that it never mentions. They are shown on
 * narrow screens too, because an Act grants the same paths there.
 */
export function PathNotes({ grant, markdown, isActing }: PathNotesProps): ReactElement | null {
  const t = useTranslations('plan.paths')
  const { rows, files, except } = grant
  const { unnamed, removed, closed } = useMemo(() => {
    const isGranted = new Set(files)
    const removed = rows
      .filter(
        (row) =>
          !isActing && row.wasRemoved && !row.granted && (!row.manifest || isGranted.has(row.manifest)),
      )
      .map(({ path }) => path)
    const isNamed = compileNamed(markdown)
    return {
      unnamed: rows
        .filter((row) => !isActing && row.granted && !row.manifest && !(row.requested && isNamed(row.path)))
        .map(({ path }) => path),
      removed,
      closed: exceptionsInScope({ files, except }).filter((path) => !removed.includes(path)),
    }
  }, [rows, files, except, markdown, isActing])
  if (unnamed.length + removed.length + closed.length === 0 && !grant.hasWaitingEdits) return null
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, so the keyboard must reach it.
    <div tabIndex={0} className="max-h-[20dvh] space-y-0.5 overflow-y-auto text-muted text-xs">
      <PathNote label={t('unnamed')} paths={unnamed} />
      <PathNote label={t('stillRemoved')} paths={removed} className="text-warning" />
      <PathNote label={t('closed')} paths={closed} />
      {grant.hasWaitingEdits && <p>{t('waitingEdits')}</p>}
    </div>
  )
}
