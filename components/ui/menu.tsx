'use client'

import { Menu as Base } from '@base-ui/react/menu'
import { Check } from 'lucide-react'
import type { ReactElement, ReactNode } from 'react'

const ITEM =
  'flex h-8 cursor-default select-none items-center gap-2 rounded-md px-2 outline-none pointer-coarse:h-10 data-highlighted:bg-subtle data-disabled:opacity-50 [&_svg]:size-4 [&_svg]:text-muted'

interface MenuProps {
  trigger: ReactElement
  defaultOpen?: boolean
  align?: 'start' | 'end'
  children: ReactNode
}

export function Menu({ trigger, defaultOpen, align = 'end', children }: MenuProps): ReactElement {
  return (
    <Base.Root defaultOpen={defaultOpen}>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner align={align} sideOffset={6} collisionPadding={8}>
          <Base.Popup className="max-h-(--available-height) min-w-52 max-w-80 overflow-y-auto rounded-lg border bg-surface p-1 shadow-popup outline-none">
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  )
}

export function MenuItem(props: Omit<Base.Item.Props, 'className'>): ReactElement {
  return <Base.Item className={ITEM} {...props} />
}

export function MenuSeparator(): ReactElement {
  return <Base.Separator className="-mx-1 my-1 border-t" />
}

interface MenuChoicesProps<Value extends string> {
  label: string
  value: Value
  choices: readonly { value: Value; label: ReactNode }[]
  onChange: (value: Value) => void
}

export function MenuChoices<Value extends string>({
  label,
  value,
  choices,
  onChange,
}: MenuChoicesProps<Value>): ReactElement {
  return (
    <Base.RadioGroup value={value} onValueChange={(next: Value) => onChange(next)}>
      <Base.GroupLabel className="px-2 py-1 text-muted text-xs">{label}</Base.GroupLabel>
      {choices.map((choice) => (
        <Base.RadioItem key={choice.value} value={choice.value} closeOnClick className={ITEM}>
          {choice.label}
          <Base.RadioItemIndicator className="ml-auto">
            <Check aria-hidden />
          </Base.RadioItemIndicator>
        </Base.RadioItem>
      ))}
    </Base.RadioGroup>
  )
}
