'use client'

import type { ReactElement, RefObject } from 'react'
import { Commentable } from '../comments/commentable'
import type { Picker } from '../comments/use-picker'
import type { PlanLayout } from './layout'
import { Outline } from './outline'
import { PlanText } from './plan-text'

interface PlanDocumentProps {
  runId: string
  revision: number
  layout: PlanLayout
  text: RefObject<HTMLElement | null>
  picker: Picker
  margin: HTMLElement | null
}

export function PlanDocument({
  runId,
  revision,
  layout,
  text,
  picker,
  margin,
}: PlanDocumentProps): ReactElement {
  return (
    <div className="@3xl:flex">
      {layout.outline.length > 1 && <Outline entries={layout.outline} text={text} />}
      <div className="min-w-0 flex-1">
        <Commentable runId={runId} revision={revision} text={text} picker={picker} margin={margin}>
          <PlanText layout={layout} ref={text} />
        </Commentable>
      </div>
    </div>
  )
}
