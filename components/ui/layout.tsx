import { type ComponentProps, type ReactElement, type ReactNode, useId } from 'react'
import { cn } from './cn'

export function Page({
  wide,
  className,
  ...props
}: ComponentProps<'div'> & { wide?: boolean }): ReactElement {
  return (
    <div
      className={cn(
        'mx-auto w-full px-4 pt-6 pb-16 sm:px-6 sm:pt-8',
        wide ? 'max-w-360' : 'max-w-5xl',
        className,
      )}
      {...props}
    />
  )
}

interface HeadingProps {
  title: ReactNode
  description?: ReactNode
  actions?: ReactNode
}

export function PageHeader({ title, description, actions }: HeadingProps): ReactElement {
  return (
    <div className="mb-6 flex flex-wrap items-start justify-between gap-3">
      <div className="min-w-0">
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {description && <p className="mt-1 max-w-2xl text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  )
}

const CARD = 'min-w-0 rounded-lg border bg-surface shadow-card'

/** On a phone, a card with this class reaches both sides of the screen. */
export const EDGE_TO_EDGE = 'max-sm:-mx-4 max-sm:rounded-none max-sm:border-x-0'

export function Card({ className, ...props }: ComponentProps<'div'>): ReactElement {
  return <div className={cn(CARD, className)} {...props} />
}

/** A card that is a named region, with an h2. Its body has no padding, so lists can reach the edges. */
export function Section({
  title,
  description,
  actions,
  className,
  children,
  ...props
}: HeadingProps & Omit<ComponentProps<'section'>, 'title'>): ReactElement {
  const headingId = useId()
  return (
    <section aria-labelledby={headingId} className={cn(CARD, className)} {...props}>
      <div className="flex min-h-11 flex-wrap items-center justify-between gap-x-3 gap-y-1 border-b px-4 py-2">
        <div className="min-w-0">
          <h2 id={headingId} className="font-semibold">
            {title}
          </h2>
          {description && <p className="text-muted text-xs">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  )
}
