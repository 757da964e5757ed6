'use client'

import { ListChecks, Plus, Trash2 } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Badge, type Tone } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Section } from '@/components/ui/layout'
import { toast } from '@/components/ui/toast'
import { updatePolicy } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { VersionedPolicy } from '@/lib/contracts/resources/policy'
import type { RuleEffect } from '@/lib/domain/policy'
import { RuleDialog } from './rule-dialog'

const TONES: Record<RuleEffect, Tone> = { always: 'success', after_act: 'info', never: 'danger' }

export function Rules({ projectId, current }: { projectId: string; current: VersionedPolicy }): ReactElement {
  const t = useTranslations('settings.rules')
  const mayEdit = useCan('administer')
  const [isAdding, setIsAdding] = useState(false)
  const remove = useAction(updatePolicy, { onError: (message) => toast.error(message) })
  const { rules } = current.policy
  const addButton = (
    <Button size="sm" onClick={() => setIsAdding(true)}>
      <Plus aria-hidden />
      {t('add')}
    </Button>
  )

  return (
    <Section title={t('title')} description={t('description')} actions={mayEdit && addButton}>
      {rules.length === 0 && <EmptyState icon={ListChecks} title={t('none')} description={t('noneHelp')} />}
      <ul className="divide-y">
        {rules.map((rule) => (
          <li key={JSON.stringify(rule)} className="flex min-h-12 items-center gap-3 py-1.5 pr-2 pl-4">
            <div className="min-w-0 flex-1">
              <code className="wrap-anywhere text-[0.8125rem]">{rule.pattern}</code>
              <p className="text-muted text-xs">
                {t(`kinds.${rule.kind}`)} · {rule.modes?.join(', ') ?? t('everyMode')}
              </p>
            </div>
            <Badge tone={TONES[rule.effect]} className="last:mr-2">
              {t(`effects.${rule.effect}`)}
            </Badge>
            {mayEdit && (
              <Button
                variant="ghost"
                size="icon"
                aria-label={t('remove', { pattern: rule.pattern })}
                disabled={remove.isPending}
                onClick={() =>
                  remove.mutate({
                    project: projectId,
                    version: current.version,
                    rules: rules.filter((other) => other !== rule),
                  })
                }
              >
                <Trash2 aria-hidden />
              </Button>
            )}
          </li>
        ))}
      </ul>
      {isAdding && <RuleDialog projectId={projectId} onClose={() => setIsAdding(false)} />}
    </Section>
  )
}
