import { CircleCheck, CircleDashed, CircleX, type LucideIcon } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { cn } from '@/components/ui/cn'
import { useViewer } from '@/lib/client/viewer'
import type { ApprovalStatus } from '@/lib/contracts/resources/run'

const MOST_NAMED_PATHS = 5

interface LineProps {
  icon: LucideIcon
  className: string
  text: string
  details?: (string | false | null)[]
}

function Line({ icon: Icon, className, text, details = [] }: LineProps): ReactElement {
  return (
    <li className="flex gap-1.5">
      <Icon aria-hidden className={cn('mt-px size-3.5 shrink-0', className)} />
      <span className="wrap-anywhere min-w-0">
        <Revealed text={text} />
        <span className="text-muted">
          <Revealed text={details.map((detail) => (detail ? ` · ${detail}` : '')).join('')} />
        </span>
      </span>
    </li>
  )
}

/** Who has approved, how their paths differ from those on this screen, and who is still needed. */
export default function Approvals({
  status,
  shown,
}: {
  status: ApprovalStatus
  shown: readonly string[]
}): ReactElement {
  const t = useTranslations('approvals')
  const format = useFormatter()
  const viewer = useViewer()
  const { given, changes_requested_by: objectors, needed } = status
  const few = (paths: readonly string[]): string =>
    paths.slice(0, MOST_NAMED_PATHS).join(', ') +
    (paths.length > MOST_NAMED_PATHS ? ` +${paths.length - MOST_NAMED_PATHS}` : '')

  function needText({ count, reviewers }: ApprovalStatus['needed'][number]): string {
    if (reviewers.length === 0) return t(given.length > 0 ? 'anyoneMore' : 'anyone', { count })
    const names = reviewers.map(({ name, email }) => name ?? t('unable', { email }))
    if (count === names.length) return t('ofAll', { names: format.list(names) })
    return count === 1
      ? t('ofAll', { names: format.list(names, { type: 'disjunction' }) })
      : t('ofSome', { count, names: format.list(names) })
  }

  const isShown = new Set(shown)
  return (
    <ul
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard.
      tabIndex={0}
      aria-label={t('title')}
      className="max-h-32 space-y-1 overflow-y-auto rounded-md bg-subtle px-2.5 py-2 text-xs"
    >
      {given.map(({ approver, files, except, note }) => {
        const accepted = new Set(files)
        const missing = [...new Set([...shown.filter((path) => !accepted.has(path)), ...except])]
        const added = files.filter((path) => !isShown.has(path))
        return (
          <Line
            key={approver.id}
            icon={CircleCheck}
            className="text-success"
            text={approver.id === viewer.id ? t('youGave') : t('given', { name: approver.name })}
            details={[
              missing.length > 0 && t('without', { paths: few(missing) }),
              added.length > 0 && t('also', { paths: added.join(', ') }),
              note,
            ]}
          />
        )
      })}
      {objectors.map(({ id, name }) => (
        <Line
          key={id}
          icon={CircleX}
          className="text-danger"
          text={id === viewer.id ? t('youBlock') : t('blocked', { name })}
        />
      ))}
      {needed.map((need) => (
        <Line
          key={JSON.stringify(need)}
          icon={CircleDashed}
          className="text-muted"
          text={needText(need)}
          details={[need.paths.length > 0 && t('forPaths', { paths: few(need.paths) })]}
        />
      ))}
      {needed.length + objectors.length === 0 && (
        <Line icon={CircleDashed} className="text-muted" text={t('enough')} />
      )}
    </ul>
  )
}
