'use client'

import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { ActionError } from '@/components/ui/action-error'
import { Section } from '@/components/ui/layout'
import { Switch } from '@/components/ui/toggles'
import { updateSignIn } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'

/** There is a choice only where single sign-on is set up. */
export function SignInWays(): ReactElement | null {
  const t = useTranslations('settings.signIn')
  const ways = useOperation('getSignIn', {}).data
  const change = useAction(updateSignIn)
  if (!ways?.single_sign_on) return null
  return (
    <Section title={t('title')}>
      <div className="space-y-3 p-4">
        <Switch
          label={t('password')}
          description={t.rich('help', { code: (text) => <code>{text}</code> })}
          checked={ways.password}
          disabled={change.isPending}
          onCheckedChange={(password) => change.mutate({ password })}
        />
        <ActionError action={change} />
      </div>
    </Section>
  )
}
