'use client'

import {
  type ComponentProps,
  createContext,
  type KeyboardEvent,
  type ReactElement,
  useContext,
  useId,
} from 'react'
import { cn } from './cn'

const TabsContext = createContext({ id: '', chosen: '', choose: (_value: string): void => {} })

interface TabsProps<Value extends string> extends ComponentProps<'div'> {
  value: Value
  onValueChange: (value: Value) => void
}

export function Tabs<Value extends string>({
  value,
  onValueChange,
  ...props
}: TabsProps<Value>): ReactElement {
  return (
    <TabsContext value={{ id: useId(), chosen: value, choose: (next) => onValueChange(next as Value) }}>
      <div {...props} />
    </TabsContext>
  )
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const tabs = [...event.currentTarget.querySelectorAll<HTMLElement>('[role="tab"]')]
  const current = tabs.indexOf(event.target as HTMLElement)
  const places: Record<string, number> = {
    ArrowLeft: current - 1,
    ArrowRight: (current + 1) % tabs.length,
    Home: 0,
    End: -1,
  }
  const place = places[event.key]
  if (place === undefined) return
  event.preventDefault()
  tabs.at(place)?.focus()
}

export function TabList({ className, ...props }: ComponentProps<'div'>): ReactElement {
  return (
    <div
      role="tablist"
      onKeyDown={moveFocus}
      className={cn('flex gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]', className)}
      {...props}
    />
  )
}

export function Tab({
  value,
  className,
  ...props
}: ComponentProps<'button'> & { value: string }): ReactElement {
  const { id, chosen, choose } = useContext(TabsContext)
  const isChosen = value === chosen
  return (
    <button
      type="button"
      role="tab"
      id={`${id}-${value}-tab`}
      aria-selected={isChosen}
      aria-controls={isChosen ? `${id}-${value}` : undefined}
      tabIndex={isChosen ? 0 : -1}
      onClick={() => isChosen || choose(value)}
      className={cn(
        'flex h-10 shrink-0 items-center gap-1.5 border-transparent border-b-2 px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-accent aria-selected:text-ink [&_svg]:size-4',
        className,
      )}
      {...props}
    />
  )
}

export function TabPanel({
  value,
  keepMounted,
  className,
  ...props
}: ComponentProps<'div'> & { value: string; keepMounted?: boolean }): ReactElement | null {
  const { id, chosen } = useContext(TabsContext)
  if (value !== chosen && !keepMounted) return null
  return (
    <div
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the Tab key leads from a tab to its panel.
      tabIndex={0}
      role="tabpanel"
      id={`${id}-${value}`}
      aria-labelledby={`${id}-${value}-tab`}
      hidden={value !== chosen}
      className={cn('pt-4', className)}
      {...props}
    />
  )
}
