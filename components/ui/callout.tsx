import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from 'lucide-react'
import type { ComponentProps, ReactElement, ReactNode } from 'react'
import { type Tone, toneClass } from './badge'
import { cn } from './cn'

const ICONS: Partial<Record<Tone, LucideIcon>> = {
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
}

interface CalloutProps extends Omit<ComponentProps<'div'>, 'title'> {
  tone?: Tone
  icon?: LucideIcon
  title?: ReactNode
  action?: ReactNode
}

export function Callout({
  tone = 'info',
  icon,
  title,
  action,
  className,
  children,
  ...props
}: CalloutProps): ReactElement {
  const Icon = icon ?? ICONS[tone] ?? Info
  return (
    <div
      className={cn(
        'flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg border border-current/15 px-3 py-2.5',
        toneClass(tone),
        className,
      )}
      {...props}
    >
      <div className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
        <div className="min-w-0 flex-1 space-y-0.5">
          {title && <p className="font-medium">{title}</p>}
          {children && <div className="text-ink">{children}</div>}
        </div>
      </div>
      {action}
    </div>
  )
}
