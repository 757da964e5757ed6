'use client'

import { CircleCheck, CircleX, Stamp } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Badge } from '@/components/ui/badge'
import { EmptyState } from '@/components/ui/empty-state'
import { Card } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { Table, Td, Th } from '@/components/ui/table'
import { Duration } from '@/components/ui/time'
import { usePagedOperation } from '@/lib/client/queries'
import type { Approval } from '@/lib/contracts/resources/audit'
import { approverNames } from '@/lib/domain/approvals/names'
import { EventLink } from './event-link'
import { AuditFilters } from './filters'
import { LoadMore } from './load-more'
import { usePeriodQuery } from './use-filters'

const COLUMNS = ['revision', 'approver', 'agent', 'waited', 'followed'] as const
const SHOWN_COMMITS = 3

/** On a phone a row becomes a block, and each cell then carries its column's name. */
function Cell({ column, children }: { column: (typeof COLUMNS)[number]; children: ReactNode }): ReactElement {
  const t = useTranslations('audit.approvals')
  return (
    <Td className="align-top max-md:flex max-md:gap-3 max-md:px-4 max-md:py-1">
      <span className="w-20 shrink-0 text-muted text-xs/5 md:hidden">{t(column)}</span>
      <div className="wrap-anywhere min-w-0">{children}</div>
    </Td>
  )
}

function Followed({ approval }: { approval: Approval }): ReactElement {
  const t = useTranslations('audit.approvals')
  const { commits, checks, change_count: count } = approval
  const check = checks.at(-1)
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <span className={count === 0 ? 'text-muted' : undefined}>{t('changes', { count })}</span>
      {commits.slice(-SHOWN_COMMITS).map((commit) => (
        <code key={commit} title={commit} className="rounded-sm bg-subtle px-1 text-xs/5">
          {commit.slice(0, 7)}
        </code>
      ))}
      {check && (
        <EventLink to={{ run_id: approval.run_id, seq: check.seq }} className="flex">
          <Badge tone={check.passed ? 'success' : 'danger'} className="h-6">
            {check.passed ? <CircleCheck aria-hidden /> : <CircleX aria-hidden />}
            {t(check.passed ? 'checkPassed' : 'checkFailed')}
          </Badge>
        </EventLink>
      )}
    </div>
  )
}

function ApprovalRow({ approval }: { approval: Approval }): ReactElement {
  const t = useTranslations('audit.approvals')
  const format = useFormatter()
  const time = format.dateTime(new Date(approval.approved_at), { dateStyle: 'medium', timeStyle: 'short' })
  return (
    <tr className="max-md:block max-md:py-2 max-md:first:border-t-0!">
      <Cell column="revision">
        <EventLink to={approval} className="link line-clamp-2">
          <Revealed text={approval.run_title} />
        </EventLink>
        <p className="text-muted text-xs/5">
          {t('number', { revision: approval.revision })} · {approval.project.name}
        </p>
      </Cell>
      <Cell column="approver">
        <p className="flex flex-wrap items-center gap-x-2">
          <bdi title={approval.approver.email ?? undefined}>{approverNames(approval).join(', ')}</bdi>
          {approval.self_approved && <Badge tone="warning">{t('ownAgent')}</Badge>}
          {approval.via === 'terminal' && <Badge tone="warning">{t('terminal')}</Badge>}
          {approval.via === 'follow_up' && <Badge>{t('followUp')}</Badge>}
          {approval.via === 'standing_approval' && <Badge tone="info">{t('standing')}</Badge>}
        </p>
        <p className="text-muted text-xs/5">{time}</p>
      </Cell>
      <Cell column="agent">
        <bdi>{approval.submitted_by}</bdi>
        <p className="text-muted text-xs/5">{approval.owner?.email}</p>
      </Cell>
      <Cell column="waited">
        <Duration milliseconds={approval.waited_seconds * 1000} />
      </Cell>
      <Cell column="followed">
        <Followed approval={approval} />
      </Cell>
    </tr>
  )
}

function ApprovalTable(): ReactElement {
  const t = useTranslations('audit.approvals')
  const query = usePagedOperation('listApprovals', { ...usePeriodQuery(), limit: 30 }, 'cursor')
  const approvals = query.data?.pages.flatMap((page) => page.approvals)
  if (!approvals) return <QueryFallback query={query} lines={6} />
  if (approvals.length === 0) return <EmptyState icon={Stamp} title={t('none')} description={t('noneHint')} />
  return (
    <>
      <Table label={t('title')} aria-busy={query.isPlaceholderData}>
        <thead className="max-md:hidden">
          <tr>
            {COLUMNS.map((column) => (
              <Th key={column}>{t(column)}</Th>
            ))}
          </tr>
        </thead>
        <tbody>
          {approvals.map((approval) => (
            <ApprovalRow key={approval.act_id} approval={approval} />
          ))}
        </tbody>
      </Table>
      <LoadMore query={query} />
    </>
  )
}

export function Approvals(): ReactElement {
  return (
    <>
      <AuditFilters />
      <Card className="overflow-clip">
        <ApprovalTable />
      </Card>
    </>
  )
}
