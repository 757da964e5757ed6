'use client'

import type { ReactElement } from 'react'
import { Checkbox } from '@/components/ui/toggles'
import { useOperation } from '@/lib/client/queries'

interface ModeChoicesProps {
  label: string
  description: string
  /** Null when none is ticked, which means every mode. */
  value: string[] | null
  onChange: (modes: string[] | null) => void
}

export function ModeChoices({ label, description, value, onChange }: ModeChoicesProps): ReactElement {
  const modes = useOperation('listModes', {}).data?.modes ?? []
  const chosen = value ?? []

  function toggle(id: string, isChecked: boolean): void {
    const next = isChecked ? [...chosen, id] : chosen.filter((other) => other !== id)
    onChange(next.length > 0 ? next : null)
  }

  return (
    <fieldset>
      <legend className="font-medium">{label}</legend>
      <div className="mt-1.5 grid grid-cols-2 gap-x-4 gap-y-1">
        {modes.map(({ id }) => (
          <Checkbox
            key={id}
            label={id}
            checked={chosen.includes(id)}
            onCheckedChange={(isChecked) => toggle(id, isChecked)}
          />
        ))}
      </div>
      <p className="mt-1.5 text-muted text-xs">{description}</p>
    </fieldset>
  )
}
