import type { ReactElement, ReactNode } from 'react'

/** Leads to the sign-in form, and from there back to this page. */
export function signInLink(text: ReactNode): ReactElement {
  const next = encodeURIComponent(location.pathname + location.search)
  return (
    <a href={`/sign-in?next=${next}`} className="underline">
      {text}
    </a>
  )
}
