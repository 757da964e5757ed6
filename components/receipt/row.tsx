import type { ReactElement, ReactNode } from 'react'

/** One labelled part of the receipt. */
export function Row({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="grid grid-cols-1 gap-x-4 gap-y-1.5 px-4 py-3 sm:grid-cols-[7rem_minmax(0,1fr)]">
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere space-y-2">{children}</dd>
    </div>
  )
}
