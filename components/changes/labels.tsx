import { CircleHelp, Eye, ShieldX } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import type { FileEdit } from '@/lib/contracts/resources/change'
import type { FileStatus } from '@/lib/domain/changes/file-change'

const SPECIAL_MODES: Record<string, 'symlink' | 'submodule' | 'executable'> = {
  '120000': 'symlink',
  '160000': 'submodule',
  '100755': 'executable',
}

const UNPLANNED = {
  watched: { tone: 'special', icon: Eye },
  drift: { tone: 'danger', icon: ShieldX },
  unattributed: { tone: 'warning', icon: CircleHelp },
} as const

export type Counted = Pick<FileEdit, 'additions' | 'deletions'>

export function countLines(edits: readonly Counted[]): Counted {
  return {
    additions: edits.reduce((sum, edit) => sum + edit.additions, 0),
    deletions: edits.reduce((sum, edit) => sum + edit.deletions, 0),
  }
}

export function LineCounts({ edits }: { edits: readonly Counted[] }): ReactNode {
  const t = useTranslations('changes')
  const format = useFormatter()
  const { additions, deletions } = countLines(edits)
  if (additions + deletions === 0) return null
  return (
    <span
      role="img"
      aria-label={t('lines', { additions, deletions })}
      className="inline-flex shrink-0 gap-1.5 font-mono text-xs/5"
    >
      {additions > 0 && <span className="text-success">+{format.number(additions)}</span>}
      {deletions > 0 && <span className="text-danger">−{format.number(deletions)}</span>}
    </span>
  )
}

interface AttributionProps {
  of: Pick<FileEdit, 'attribution' | 'resolution'>
  claimedBy?: readonly string[]
}

export function AttributionBadges({ of, claimedBy = [] }: AttributionProps): ReactNode {
  const t = useTranslations('changes')
  const format = useFormatter()
  const { attribution, resolution } = of
  if (attribution === 'permitted') return null
  const { tone, icon: Icon } = UNPLANNED[attribution]
  return (
    <>
      <Badge tone={resolution ? 'neutral' : tone}>
        <Icon aria-hidden />
        {t(`attribution.${attribution}`)}
      </Badge>
      {resolution && (
        <Badge tone="success">
          {resolution === 'claimed' && claimedBy.length > 0 ? (
            <Revealed text={t('claimedBy', { names: format.list(claimedBy) })} />
          ) : (
            t(`resolution.${resolution}`)
          )}
        </Badge>
      )}
    </>
  )
}

/** All that a diff's lines do not show: a new or renamed file, a binary, a link, a change of file mode. */
export function EditBadges({
  status,
  edits,
}: {
  status: FileStatus
  edits: readonly Pick<FileEdit, 'old_mode' | 'new_mode' | 'binary'>[]
}): ReactElement {
  const t = useTranslations('changes')
  const from = edits[0]?.old_mode
  const to = edits.at(-1)?.new_mode
  const changesMode = from && to && from !== to
  const special = SPECIAL_MODES[to ?? from ?? '']
  const showsSpecial = special && (special !== 'executable' || changesMode || status === 'added')
  return (
    <>
      {status !== 'modified' && <Badge>{t(`status.${status}`)}</Badge>}
      {edits.some((edit) => edit.binary) && <Badge>{t('binary')}</Badge>}
      {showsSpecial && <Badge>{t(special)}</Badge>}
      {changesMode && <Badge>{t('mode', { from, to })}</Badge>}
    </>
  )
}
