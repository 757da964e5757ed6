'use client'

import { useTranslations } from 'next-intl'
import { type FormEvent, type ReactElement, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Card } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { toast } from '@/components/ui/toast'
import { Checkbox } from '@/components/ui/toggles'
import { updatePolicy } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useCan } from '@/lib/client/viewer'
import type { ProjectRule } from '@/lib/domain/policy'

/** Anyone can write the link that names the patterns, so none is ticked for the admin. */
export function ProposedRules({ project, patterns }: { project: string; patterns: string[] }): ReactElement {
  const t = useTranslations('connect.rules')
  const canAdminister = useCan('administer')
  const current = useOperation('getPolicy', { project })
  const [chosen, setChosen] = useState<string[]>([])
  const update = useAction(updatePolicy, {
    onSuccess: () => {
      toast.success(t('added'))
      setChosen([])
    },
  })
  if (!current.data) return <QueryFallback query={current} />
  const { version, policy } = current.data

  function submit(event: FormEvent): void {
    event.preventDefault()
    const added = chosen.map(
      (pattern): ProjectRule => ({ kind: 'command', pattern, effect: 'always', modes: null }),
    )
    update.mutate({ project, version, rules: [...policy.rules, ...added] })
  }

  return (
    <Card className="p-5">
      <form onSubmit={submit} className="flex flex-col gap-4">
        <fieldset className="flex min-w-0 flex-col gap-2">
          <legend className="mb-2 font-medium">{t('legend')}</legend>
          {patterns.map((pattern) => {
            const isPresent = policy.rules.some((rule) => rule.kind === 'command' && rule.pattern === pattern)
            const others = chosen.filter((each) => each !== pattern)
            return (
              <Checkbox
                key={pattern}
                label={<code className="break-all text-xs">{pattern}</code>}
                description={isPresent && t('present')}
                disabled={isPresent || !canAdminister}
                checked={isPresent || chosen.includes(pattern)}
                onCheckedChange={(checked) => setChosen(checked ? [...others, pattern] : others)}
              />
            )
          })}
        </fieldset>
        {update.errorMessage && (
          <Callout tone="danger" role="alert">
            {update.errorMessage}
          </Callout>
        )}
        {canAdminister ? (
          <Button
            type="submit"
            variant="primary"
            size="lg"
            disabled={chosen.length === 0}
            pending={update.isPending}
          >
            {t('submit')}
          </Button>
        ) : (
          <Callout>{t('needsAdmin')}</Callout>
        )}
      </form>
    </Card>
  )
}
