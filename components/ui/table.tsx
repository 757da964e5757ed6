import type { ComponentProps, ReactElement } from 'react'
import { cn } from './cn'

/** Scrolls sideways, by keyboard too, when it is wider than the screen. */
export function Table({
  label,
  className,
  ...props
}: ComponentProps<'table'> & { label: string }): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling box must be reachable by keyboard.
    <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table
        aria-label={label}
        className={cn('w-full text-left [&_tbody_tr]:border-t', className)}
        {...props}
      />
    </div>
  )
}

export function Th({ className, ...props }: ComponentProps<'th'>): ReactElement {
  return (
    <th
      scope="col"
      className={cn(
        'whitespace-nowrap px-3 py-2 font-medium text-muted text-xs first:pl-4 last:pr-4',
        className,
      )}
      {...props}
    />
  )
}

export function Td({ className, ...props }: ComponentProps<'td'>): ReactElement {
  return <td className={cn('px-3 py-2.5 first:pl-4 last:pr-4', className)} {...props} />
}
