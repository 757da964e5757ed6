import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import type { Violation } from '@/lib/contracts/resources/audit'

const SHOWN_PATHS = 3
const CODE = 'rounded-sm bg-subtle box-decoration-clone px-1 py-px text-xs'

/** The command or the tool, and the paths at fault. */
export function Attempt({ violation }: { violation: Violation }): ReactElement {
  const t = useTranslations('audit')
  const { command, operation, paths, path_count: count } = violation
  const shown = paths.slice(0, SHOWN_PATHS)
  return (
    <>
      <bdi className={command ? CODE : undefined}>
        {command ? (
          <code>
            <Revealed text={command} />
          </code>
        ) : (
          <Revealed text={operation === 'apply_diff' ? t('patch') : operation} />
        )}
      </bdi>
      {command && count > 0 && <span className="text-muted"> →</span>}
      {shown.map((path) => (
        <span key={path}>
          {' '}
          <bdi className={CODE}>
            <code>
              <Revealed text={path} />
            </code>
          </bdi>
        </span>
      ))}
      {count > shown.length && (
        <span className="text-muted"> {t('morePaths', { count: count - shown.length })}</span>
      )}
    </>
  )
}
