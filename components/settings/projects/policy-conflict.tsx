import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'

interface PolicyConflictProps {
  label: string
  /** The setting as the other admin saved it. */
  theirs: string
  isList: boolean
  onKeep: () => void
  onDiscard: () => void
}

export function PolicyConflict({
  label,
  theirs,
  isList,
  onKeep,
  onDiscard,
}: PolicyConflictProps): ReactElement {
  const t = useTranslations('settings.policy.conflict')
  return (
    <Callout
      role="alert"
      tone="warning"
      title={t('title', { setting: label })}
      action={
        <div className="flex gap-2">
          <Button size="sm" onClick={onDiscard}>
            {t('theirs')}
          </Button>
          <Button size="sm" onClick={onKeep}>
            {t(isList ? 'both' : 'mine')}
          </Button>
        </div>
      }
    >
      <pre className="wrap-anywhere max-h-40 overflow-y-auto whitespace-pre-wrap text-xs">
        <Revealed text={theirs || t('empty')} />
      </pre>
    </Callout>
  )
}
