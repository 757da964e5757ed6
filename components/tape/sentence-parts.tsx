import { useTranslations } from 'next-intl'
import { Children, type ReactElement, type ReactNode } from 'react'
import { reveal } from '@/components/markdown/revealed'
import type { Actor, Attempt } from '@/lib/domain/tape/events'
import type { Fillers, Tags } from '@/lib/i18n/tape/sentence'

const LONGEST_TEXT = 300
const SHOWN_PATHS = 2

/** Words from a user or an agent: on one line, cut short, and unable to reorder the sentence around them. */
function Words({ children }: { children: ReactNode }): ReactElement {
  const text = Children.toArray(children).join('')
  const cut = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT).replace(/\p{Cs}$/u, '')}…` : text
  return <bdi>{reveal(cut)}</bdi>
}

function Code({ children }: { children: ReactNode }): ReactElement {
  return (
    <code className="rounded-sm bg-subtle box-decoration-clone px-1 py-px text-ink text-xs">
      <Words>{children}</Words>
    </code>
  )
}

function Paths({ paths }: { paths: readonly string[] }): ReactElement {
  const t = useTranslations('tape')
  const shown = [...new Set(paths.slice(0, SHOWN_PATHS))]
  return (
    <>
      {shown.map((path, index) => (
        <span key={path}>
          {index > 0 && ' '}
          <Code>{path}</Code>
        </span>
      ))}
      {paths.length > SHOWN_PATHS && t('morePaths', { count: paths.length - SHOWN_PATHS })}
    </>
  )
}

/** What was asked of the gate: the command, or the tool and its paths. */
function AttemptText({ operation, command, paths = [] }: Partial<Attempt>): ReactElement {
  const t = useTranslations('tape')
  if (command) return <Code>{command}</Code>
  return (
    <>
      {operation === 'apply_diff' ? t('aPatch', { paths: paths.length }) : <Words>{operation}</Words>}
      {paths.length > 0 && ' '}
      <Paths paths={paths} />
    </>
  )
}

export const FILLERS: Fillers = {
  attempt:
    ({ operation, command, paths }) =>
    () => <AttemptText operation={operation} command={command} paths={paths} />,
  pathList: (paths) => () => <Paths paths={paths} />,
}

/** The tags that every sentence may use. An empty `quote` shows nothing. */
export function tagsFor(actor: Actor): Tags {
  const name = (chunks: ReactNode): ReactElement => (
    <span className="font-medium">
      <Words>{chunks}</Words>
    </span>
  )
  return {
    actor: () => name(actor.name),
    name,
    code: (chunks) => <Code>{chunks}</Code>,
    quote: (chunks) =>
      Children.toArray(chunks).join('').trim() && (
        <span className="text-muted">
          “<Words>{chunks}</Words>”
        </span>
      ),
  }
}
