'use client'

import { Tabs as Base } from '@base-ui/react/tabs'
import type { ReactElement } from 'react'
import { cn } from './cn'

type Styled<Props> = Omit<Props, 'className'> & { className?: string }

export function Tabs(props: Base.Root.Props): ReactElement {
  return <Base.Root {...props} />
}

export function TabList({ className, ...props }: Styled<Base.List.Props>): ReactElement {
  return (
    <Base.List
      className={cn('flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]', className)}
      {...props}
    />
  )
}

export function Tab({ className, ...props }: Styled<Base.Tab.Props>): ReactElement {
  return (
    <Base.Tab
      className={cn(
        'flex h-10 shrink-0 items-center gap-1.5 border-transparent border-b-2 px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink data-active:border-accent data-active:text-ink [&_svg]:size-4',
        className,
      )}
      {...props}
    />
  )
}

export function TabPanel({ className, ...props }: Styled<Base.Panel.Props>): ReactElement {
  return <Base.Panel className={cn('pt-4', className)} {...props} />
}
