import Link from 'next/link'
import type { ComponentProps, ReactElement } from 'react'

interface EventLinkProps extends Omit<ComponentProps<'a'>, 'href'> {
  to: { run_id: string; seq: number }
}

/** To an event's place on its run's tape. */
export function EventLink({ to, ...props }: EventLinkProps): ReactElement {
  return <Link prefetch={false} href={`/runs/${to.run_id}?event=${to.seq}`} className="link" {...props} />
}
