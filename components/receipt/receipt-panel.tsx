'use client'

import { Undo2 } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge, type Tone } from '@/components/ui/badge'
import { Callout } from '@/components/ui/callout'
import { CopyBlock } from '@/components/ui/copy-button'
import { EDGE_TO_EDGE, Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { RelativeTime } from '@/components/ui/time'
import { useOperation } from '@/lib/client/queries'
import { useCan } from '@/lib/client/viewer'
import type { RunResult } from '@/lib/contracts/resources/result'
import type { Run } from '@/lib/contracts/resources/run'
import { approverNames } from '@/lib/domain/approvals/names'
import { BranchFacts, RevertButton } from './executor-branch'
import { ReceiptFiles } from './files'
import { Row } from './row'

const OUTCOME_TONES: Record<RunResult['tests'][number]['outcome'], Tone> = {
  passed: 'success',
  failed: 'danger',
  unknown: 'neutral',
}
const MOST_SHOWN = 20

function Commands({
  rows,
}: {
  rows: { key: string; tone: Tone; label: string; command: string }[]
}): ReactElement {
  const t = useTranslations('receipt')
  return (
    <ul className="space-y-1.5">
      {rows.slice(0, MOST_SHOWN).map(({ key, tone, label, command }) => (
        <li key={key} className="flex items-start gap-2">
          <Badge tone={tone}>{label}</Badge>
          <code className="line-clamp-3 min-w-0 text-xs/5">
            <Revealed text={command} />
          </code>
        </li>
      ))}
      {rows.length > MOST_SHOWN && (
        <li className="text-muted text-xs">{t('more', { count: rows.length - MOST_SHOWN })}</li>
      )}
    </ul>
  )
}

function Approvals({ acts }: Pick<RunResult, 'acts'>): ReactElement {
  const t = useTranslations('receipt')
  return (
    <ul className="space-y-1">
      {acts.slice(-MOST_SHOWN).map(({ id, number, revision, via, created_at, ...people }) => (
        <li key={id}>
          <Revealed text={approverNames(people).join(', ')} />{' '}
          <span className="text-muted text-xs">
            {t('approval', { number, revision, via })} · <RelativeTime value={created_at} />
          </span>
        </li>
      ))}
    </ul>
  )
}

function Facts({ result, onSeeChanges }: { result: RunResult; onSeeChanges: () => void }): ReactElement {
  const t = useTranslations('receipt')
  const canReview = useCan('review')
  const { tasks, tests, drift, requests, branch, undo_command, undone } = result
  const count = (isCounted: (task: (typeof tasks)[number]) => boolean): number =>
    tasks.filter(isCounted).length
  return (
    <dl className="divide-y">
      <Row label={t('plan')}>
        <p className="font-medium">
          <Revealed text={result.title} />
        </p>
      </Row>
      <Row label={t('approvedBy')}>
        <Approvals acts={result.acts} />
      </Row>
      <Row label={t('netChange')}>
        {undone && (
          <Callout tone="neutral" icon={Undo2}>
            {t('undone', { name: undone.by })} · <RelativeTime value={undone.at} />
          </Callout>
        )}
        <ReceiptFiles result={result} onSeeChanges={onSeeChanges} />
      </Row>
      {tasks.length > 0 && (
        <Row label={t('tasks')}>
          <p>
            {t('tasksDone', {
              done: count(({ status }) => status === 'done'),
              count: tasks.length,
              unverified: count((task) => task.unverified),
            })}
          </p>
        </Row>
      )}
      <Row label={t('tests')}>
        {tests.length === 0 ? (
          <p className="text-muted">{t('noTests')}</p>
        ) : (
          <Commands
            rows={tests.map(({ command, outcome, exit_code }) => ({
              ...{ command, key: command, tone: OUTCOME_TONES[outcome] },
              label: t(`outcome.${outcome}`, { code: String(exit_code) }),
            }))}
          />
        )}
      </Row>
      {drift.open + drift.closed > 0 && (
        <Row label={t('drift')}>
          {drift.open > 0 && <p className="text-danger">{t('driftOpen', { count: drift.open })}</p>}
          {drift.closed > 0 && <p>{t('driftClosed', { count: drift.closed })}</p>}
        </Row>
      )}
      {requests.length > 0 && (
        <Row label={t('requests')}>
          <Commands
            rows={requests.map(({ id, command, tool, status }) => ({
              key: id,
              tone: 'neutral',
              label: t('request', { status }),
              command: command ?? tool ?? '',
            }))}
          />
        </Row>
      )}
      {branch && (
        <Row label={t('branch.label')}>
          <BranchFacts branch={branch} />
        </Row>
      )}
      {(undo_command || (branch && canReview)) && (
        <Row label={t('undo')}>
          {undo_command && (
            <>
              <CopyBlock
                text={undone && result.files.length === 0 ? `${undo_command} --redo` : undo_command}
                label={t('copyUndo')}
              />
              <p className="text-muted text-xs">{t('undoHelp')}</p>
            </>
          )}
          {branch && canReview && (
            <RevertButton runId={result.run_id} branch={branch} redo={branch.is_undo} />
          )}
        </Row>
      )}
    </dl>
  )
}

/** What a run's Acts came to. */
export function ReceiptPanel({ run, onSeeChanges }: { run: Run; onSeeChanges: () => void }): ReactElement {
  const t = useTranslations('receipt')
  const query = useOperation('getResult', { id: run.id })
  return (
    <Section title={t('title')} className={EDGE_TO_EDGE}>
      {query.data ? (
        <Facts result={query.data} onSeeChanges={onSeeChanges} />
      ) : (
        <QueryFallback query={query} lines={6} />
      )}
    </Section>
  )
}
