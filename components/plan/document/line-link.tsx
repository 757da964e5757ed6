import type { ComponentProps, ReactElement } from 'react'

interface LineLinkProps extends ComponentProps<'a'> {
  line: number
  onGo: (line: number) => void
}

export function LineLink({ line, onGo, ...props }: LineLinkProps): ReactElement {
  return (
    <a
      href={`#line-${line}`}
      onClick={(event) => {
        event.preventDefault()
        onGo(line)
      }}
      {...props}
    />
  )
}
