import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { EDGE_TO_EDGE, Section } from '@/components/ui/layout'
import { claimChanges } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { Run } from '@/lib/contracts/resources/run'
import type { UnaccountedFile } from '@/lib/contracts/resources/work-tree'
import { ClaimDialog, type PendingClaim } from './claim-dialog'
import { FileList } from './file-list'

const KINDS = [
  { kind: 'drift', tone: 'danger' },
  { kind: 'unattributed', tone: 'warning' },
] as const

/** A run's open drift and unattributed changes, which a reviewer can claim. Nothing when it has neither. */
export function UnaccountedChanges({ run }: { run: Run }): ReactElement {
  const t = useTranslations('claims')
  const { data } = useOperation('listUnaccounted', { id: run.id })
  const canClaim = useCan('review')
  const [pending, setPending] = useState<PendingClaim | null>(null)

  function claim(attribution: 'drift' | 'unattributed', files: readonly UnaccountedFile[]): void {
    const paths = files.map((file) => file.path)
    setPending({
      paths,
      send: (note, key) => claimChanges({ id: run.id, paths, attribution, note, seen_seq: data?.seq }, key),
    })
  }
  return (
    <>
      {KINDS.map(({ kind, tone }) => {
        const files = data?.[kind] ?? []
        const rows = files.map((file) => ({
          file,
          tone,
          label: t(`${kind}.label`),
          onClaim: canClaim ? () => claim(kind, [file]) : undefined,
        }))
        return (
          files.length > 0 && (
            <Section
              key={kind}
              className={cn('mb-5', EDGE_TO_EDGE)}
              title={t(`${kind}.title`)}
              description={t(`${kind}.description`)}
              actions={
                canClaim &&
                files.length > 1 && (
                  <Button size="sm" onClick={() => claim(kind, files)}>
                    {t('claimAll', { count: files.length })}
                  </Button>
                )
              }
            >
              <FileList rows={rows} />
            </Section>
          )
        )
      })}
      {pending && <ClaimDialog claim={pending} onClose={() => setPending(null)} />}
    </>
  )
}
