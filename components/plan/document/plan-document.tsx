'use client'

import { type ReactElement, type RefObject, useMemo } from 'react'
import type { Revision } from '@/lib/contracts/resources/plan'
import { Commentable } from '../comments/commentable'
import type { Picker } from '../comments/use-picker'
import { layOut } from './layout'
import { Outline } from './outline'
import { PlanText } from './plan-text'

interface PlanDocumentProps {
  runId: string
  revision: Revision
  text: RefObject<HTMLElement | null>
  picker: Picker
  margin: HTMLElement | null
}

export function PlanDocument({ runId, revision, text, picker, margin }: PlanDocumentProps): ReactElement {
  const layout = useMemo(() => layOut(revision), [revision])
  return (
    <div className="@3xl:flex">
      {layout.outline.length > 1 && <Outline entries={layout.outline} text={text} />}
      <div className="min-w-0 flex-1">
        <Commentable runId={runId} revision={revision.revision} text={text} picker={picker} margin={margin}>
          <PlanText layout={layout} ref={text} />
        </Commentable>
      </div>
    </div>
  )
}
