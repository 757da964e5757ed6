'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Badge } from '@/components/ui/badge'
import { FormDialog } from '@/components/ui/form-dialog'
import { useCan } from '@/lib/client/viewer'
import type { PolicySetting } from '@/lib/domain/policy'
import { type PolicyProps, usePolicyChange } from './use-policy-change'

/** Where a setting's value comes from, and the way to hand it back to the level below. */
export function PolicySource({
  projectId,
  current,
  setting,
  label,
}: PolicyProps & { setting: PolicySetting; label: string }): ReactElement {
  const t = useTranslations('settings.policy.source')
  const mayEdit = useCan('administer')
  const [isAsking, setIsAsking] = useState(false)
  const reset = usePolicyChange(projectId, { onSuccess: () => setIsAsking(false) })
  const source = current.sources[setting]
  const level = projectId === null ? 'default' : 'project'
  const isSetHere = source === level
  return (
    <span className="inline-flex items-center gap-2 font-normal text-xs">
      <Badge tone={isSetHere ? 'accent' : 'neutral'}>
        {t(isSetHere ? 'here' : source === 'default' ? 'default' : 'built_in')}
      </Badge>
      {isSetHere && mayEdit && (
        <button
          type="button"
          aria-label={t('resetNamed', { setting: label })}
          onClick={() => setIsAsking(true)}
          className="link h-6"
        >
          {t('reset')}
        </button>
      )}
      {isAsking && (
        <FormDialog
          title={t('resetNamed', { setting: label })}
          description={t(`resetHelp.${level}`)}
          submitLabel={t('reset')}
          action={reset}
          onSubmit={() => reset.mutate({ version: current.version, inherit: [setting] })}
          onClose={() => setIsAsking(false)}
        />
      )}
    </span>
  )
}
