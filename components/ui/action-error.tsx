import type { ReactElement, ReactNode } from 'react'
import { Callout } from './callout'

export function ActionError({ action }: { action: { errorMessage: ReactNode } }): ReactElement | null {
  return action.errorMessage ? (
    <Callout tone="danger" role="alert" className="wrap-anywhere">
      {action.errorMessage}
    </Callout>
  ) : null
}
