'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { WatchedNotice } from '@/components/trial/watched-notice'
import type { Tone } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card, Page, PageHeader, Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { RelativeTime } from '@/components/ui/time'
import { claimCheckedFiles } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { Check, CheckedFile } from '@/lib/contracts/resources/check'
import { type FileVerdict, isClaimable, lineRanges, worstFirst } from '@/lib/domain/changes/verdict'
import { ClaimDialog, type PendingClaim } from './claim-dialog'
import { FileList } from './file-list'

const TONES: Record<FileVerdict, Tone> = {
  approved: 'success',
  edited: 'warning',
  claimed: 'info',
  unaccounted: 'danger',
}

function Outcome({ check, failing }: { check: Check; failing: number }): ReactElement {
  const t = useTranslations('claims.check')
  if (check.watched && failing > 0)
    return <Callout tone="warning">{t('watched', { count: failing })}</Callout>
  if (check.passed) return <Callout tone="success">{t('passed')}</Callout>
  if (failing === 0) return <Callout tone="info">{t('allClaimed')}</Callout>
  return <Callout tone="danger">{t('failed', { count: failing })}</Callout>
}

function Runs({ runs }: Pick<Check, 'runs'>): ReactElement {
  const t = useTranslations('claims.check')
  return (
    <Section title={t('runs')}>
      {runs.length === 0 && <p className="px-4 py-3 text-muted">{t('noRuns')}</p>}
      <ul className="divide-y empty:hidden">
        {runs.map((run) => (
          <li key={run.id} className="wrap-anywhere px-4 py-3">
            <Link className="link" href={`/runs/${run.id}?tab=changes`}>
              <Revealed text={run.title} />
            </Link>
          </li>
        ))}
      </ul>
    </Section>
  )
}

function CheckDetails({ check }: { check: Check }): ReactElement {
  const t = useTranslations('claims')
  const canClaim = useCan('review')
  const [pending, setPending] = useState<PendingClaim | null>(null)
  const failing = check.files.filter(isClaimable)
  // An agent's drift is claimed only file by file.
  const own = failing.filter(({ unclaimed }) => unclaimed.includes('other'))

  function claim(files: readonly CheckedFile[]): void {
    const paths = files.map((file) => file.path)
    setPending({ paths, send: (note, key) => claimCheckedFiles({ id: check.id, paths, note }, key) })
  }
  function missingIn({ missing_lines: { added, removed }, unclaimed }: CheckedFile): string {
    const parts = [
      added.length > 0 && t('check.added', { count: added.length, lines: lineRanges(added) }),
      removed.length > 0 && t('check.removed', { count: removed.length, lines: lineRanges(removed) }),
      unclaimed.includes('drift') && t(unclaimed.length > 1 ? 'check.holdsDrift' : 'check.onlyDrift'),
    ]
    return parts.filter(Boolean).join(' · ')
  }
  const rows = worstFirst(check.files).map((file) => {
    const verdict = file.claimed_by === null ? file.verdict : 'claimed'
    return {
      file,
      label: t(`verdict.${verdict}`),
      tone: TONES[verdict],
      detail: file.claimed_by === null ? missingIn(file) : <Revealed text={file.claimed_by} />,
      onClaim: canClaim && isClaimable(file) ? () => claim([file]) : undefined,
    }
  })
  const claimAll = (
    <Button size="sm" variant="primary" onClick={() => claim(own)}>
      {t('claimAll', { count: own.length })}
    </Button>
  )
  return (
    <>
      <PageHeader
        title={t('check.title')}
        description={
          <span className="wrap-anywhere">
            <Revealed text={[check.project.name, check.branch].filter(Boolean).join(' · ')} /> ·{' '}
            <span className="font-mono text-xs">{`${check.base.slice(0, 7)}..${check.head.slice(0, 7)}`}</span>{' '}
            · <RelativeTime value={check.created_at} />
          </span>
        }
      />
      <div className="space-y-5">
        <WatchedNotice project={check.project} />
        <Outcome check={check} failing={failing.length} />
        <Section
          title={t('check.files', { count: rows.length })}
          description={t('check.legend')}
          actions={canClaim && own.length > 1 && claimAll}
        >
          <FileList rows={rows} />
        </Section>
        <Runs runs={check.runs} />
      </div>
      {pending && <ClaimDialog claim={pending} onClose={() => setPending(null)} />}
    </>
  )
}

export function CheckPage({ id }: { id: string }): ReactElement {
  const query = useOperation('getCheck', { id })
  return (
    <Page>
      {query.data ? (
        <CheckDetails check={query.data} />
      ) : (
        <Card>
          <QueryFallback query={query} lines={6} />
        </Card>
      )}
    </Page>
  )
}
