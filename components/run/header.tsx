'use client'

import { Bot, Clock, GitBranch, History, type LucideIcon, Shield, ShieldAlert, User } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactElement, ReactNode } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { ProgressMeter } from '@/components/progress/meter'
import { PhaseBadge, StatusBadges } from '@/components/runs/badges'
import { LiveIndicator } from '@/components/shell/connection'
import { TapeLink } from '@/components/tape/tape-link'
import { RelativeTime } from '@/components/ui/time'
import type { Run } from '@/lib/contracts/resources/run'
import { HeaderActions } from './header-actions'
import { ModeControl } from './mode-control'

const JUMP = 'inline-flex h-6 items-center gap-1.5 rounded-sm hover:underline'

function Fact({
  icon: Icon,
  label,
  children,
}: {
  icon: LucideIcon
  label: string
  children: ReactNode
}): ReactElement {
  return (
    <span className="inline-flex h-6 min-w-0 max-w-full items-center gap-1.5">
      <Icon aria-hidden className="size-3.5 shrink-0" />
      <span className="sr-only">{label}</span>
      <span className="truncate">{children}</span>
    </span>
  )
}

export function RunHeader({ run }: { run: Run }): ReactElement {
  const t = useTranslations()
  const violations = run.violation_count - run.early_try_count
  return (
    <div>
      <div className="flex items-center justify-between gap-4">
        <nav
          aria-label={t('run.breadcrumb')}
          className="flex min-w-0 items-center gap-1.5 text-muted text-xs"
        >
          <Link href="/runs" className="shrink-0 py-1 hover:text-ink">
            {t('runs.title')}
          </Link>
          <span aria-hidden>/</span>
          <Link href={`/runs?project=${run.project.id}`} className="truncate py-1 hover:text-ink">
            {run.project.name}
          </Link>
        </nav>
        <div className="flex shrink-0 items-center gap-3">
          <LiveIndicator />
          <HeaderActions run={run} />
        </div>
      </div>
      <h1
        title={run.title}
        className="mt-0.5 line-clamp-3 max-w-4xl font-semibold text-xl tracking-tight sm:text-2xl"
      >
        <Revealed text={run.title} />
      </h1>
      <div className="mt-3 flex flex-wrap items-center gap-x-4 gap-y-1.5 text-muted text-xs">
        <span className="flex flex-wrap items-center gap-1.5">
          <PhaseBadge phase={run.phase} />
          <StatusBadges run={run} className="h-6 rounded-full px-2.5" />
          <ModeControl run={run} />
        </span>
        {run.owner && (
          <Fact icon={User} label={t('runs.owner')}>
            <span title={run.owner.email} className="font-medium text-ink">
              <Revealed text={run.owner.name} />
            </span>
          </Fact>
        )}
        <Fact icon={Bot} label={t('run.agent')}>
          {[...new Set([run.client, run.started_by])].filter(Boolean).join(' · ')}
        </Fact>
        {run.branch && (
          <Fact icon={GitBranch} label={t('run.branch')}>
            <Revealed text={run.branch} />
          </Fact>
        )}
        <Fact icon={Clock} label={t('run.started')}>
          <RelativeTime value={run.created_at} />
        </Fact>
        {run.waiting_for && run.asked_reviewers.length > 0 && (
          <span className="wrap-anywhere">
            <Revealed
              text={t('approvals.asked', { names: run.asked_reviewers.map(({ name }) => name).join(', ') })}
            />
          </span>
        )}
        {run.last_act && !run.act && run.tasks.length > 0 && (
          <a href="#progress" className={`${JUMP} lg:hidden`}>
            <ProgressMeter tasks={run.tasks} />
          </a>
        )}
        <TapeLink to={{}} className={JUMP}>
          <History aria-hidden className="size-3.5" />
          {t('run.events', { count: run.seq })}
        </TapeLink>
        {violations > 0 && (
          <TapeLink to={{ kind: 'violations' }} className={`${JUMP} text-violation`}>
            <ShieldAlert aria-hidden className="size-3.5" />
            {t('runs.violations', { count: violations })}
          </TapeLink>
        )}
        {run.early_try_count > 0 && (
          <TapeLink to={{ kind: 'violations', search: 'act_required' }} className={JUMP}>
            <Shield aria-hidden className="size-3.5" />
            {t('runs.earlyTries', { count: run.early_try_count })}
          </TapeLink>
        )}
      </div>
    </div>
  )
}
