import {
  Archive,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CirclePlay,
  CircleStop,
  CircleX,
  Eye,
  FilePenLine,
  FilePlus2,
  FileText,
  Hand,
  type LucideIcon,
  MessageSquarePlus,
  TimerOff,
  TriangleAlert,
  Undo2,
} from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Badge, type Tone, toneClass } from '@/components/ui/badge'
import { cn } from '@/components/ui/cn'
import type { RunSummary } from '@/lib/contracts/resources/run'
import type { Phase } from '@/lib/domain/phase/table'
import { type RunStatus, runStatus } from './status'

const LOOKS: Record<RunStatus, { tone: Tone; icon: LucideIcon }> = {
  working: { tone: 'success', icon: CirclePlay },
  idle: { tone: 'warning', icon: CirclePause },
  review: { tone: 'info', icon: FileText },
  amendment: { tone: 'info', icon: FilePlus2 },
  follow_up: { tone: 'info', icon: MessageSquarePlus },
  closed: { tone: 'neutral', icon: Archive },
  handoff: { tone: 'special', icon: Undo2 },
  problem: { tone: 'warning', icon: TriangleAlert },
  new_requirement: { tone: 'warning', icon: MessageSquarePlus },
  request: { tone: 'warning', icon: Hand },
  changes_requested: { tone: 'neutral', icon: FilePenLine },
  incomplete: { tone: 'neutral', icon: CircleDashed },
  completed: { tone: 'neutral', icon: CircleCheck },
  failed: { tone: 'danger', icon: CircleX },
  revoked: { tone: 'neutral', icon: CircleStop },
  expired: { tone: 'neutral', icon: TimerOff },
  watched: { tone: 'special', icon: Eye },
  planning: { tone: 'neutral', icon: CircleDashed },
}

export function StatusIcon({ run }: { run: RunSummary }): ReactElement {
  const { tone, icon: Icon } = LOOKS[runStatus(run)]
  return (
    <span className={cn('grid size-8 shrink-0 place-items-center rounded-lg max-sm:hidden', toneClass(tone))}>
      <Icon aria-hidden className="size-4" />
    </span>
  )
}

export function StatusBadges({ run, className }: { run: RunSummary; className?: string }): ReactElement {
  const t = useTranslations('runs')
  const status = runStatus(run)
  return (
    <>
      <Badge tone={LOOKS[status].tone} className={className}>
        {t(`status.${status}`)}
      </Badge>
      {run.also_waiting_for && (
        <Badge tone={LOOKS[run.also_waiting_for].tone} className={className}>
          {t(`status.${run.also_waiting_for}`)}
        </Badge>
      )}
      {run.project.enforcement === 'watch' && status !== 'watched' && (
        <Badge tone="special" className={className}>
          {t('status.watched')}
        </Badge>
      )}
      {run.stuck && (
        <Badge tone="danger" className={className}>
          {t('stuck')}
        </Badge>
      )}
    </>
  )
}

export function PhaseBadge({ phase }: { phase: Phase }): ReactElement {
  const t = useTranslations()
  return (
    <span
      role="status"
      aria-label={t('run.phase')}
      className={cn(
        'inline-flex h-6 items-center gap-1.5 rounded-full px-2.5 font-semibold text-surface text-xs',
        phase === 'act' ? 'bg-act' : 'bg-plan',
      )}
    >
      <span
        aria-hidden
        className={cn('size-2 rounded-full border-[1.5px] border-current', phase === 'act' && 'bg-current')}
      />
      {t(`common.phase.${phase}`)}
    </span>
  )
}
