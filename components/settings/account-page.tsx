'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useRef } from 'react'
import { ActionError } from '@/components/ui/action-error'
import { Button } from '@/components/ui/button'
import { Field, Input } from '@/components/ui/field'
import { Section } from '@/components/ui/layout'
import { QueryFallback } from '@/components/ui/query-fallback'
import { toast } from '@/components/ui/toast'
import { changePassword } from '@/lib/client/actions'
import { useOperation } from '@/lib/client/queries'
import { useAction } from '@/lib/client/use-action'
import { useCan, useViewer } from '@/lib/client/viewer'
import { isActgateError } from '@/lib/domain/errors'
import { Notifications } from './notifications'

export function AccountPage(): ReactElement {
  const t = useTranslations('members.password')
  const { id, email } = useViewer()
  const query = useOperation('listMembers', {})
  const self = query.data?.members.find((member) => member.id === id)
  return (
    <>
      {useCan('review') && <Notifications />}
      <Section title={t('title')} description={t('description', { email })}>
        {!self && <QueryFallback query={query} />}
        {self &&
          (self.signs_in_with.includes('password') ? (
            <PasswordForm />
          ) : (
            <p className="p-4 text-muted">{t('none')}</p>
          ))}
      </Section>
    </>
  )
}

function PasswordForm(): ReactElement {
  const t = useTranslations('members.password')
  const auth = useTranslations('auth')
  const form = useRef<HTMLFormElement>(null)
  const change = useAction(changePassword, {
    onSuccess() {
      form.current?.reset()
      toast.success(t('changed'))
    },
  })
  const refusal = isActgateError(change.error) ? change.error : null
  const ownWords = new Map([
    ['current', t('wrong')],
    ['password', auth('problems.invalidPassword')],
    ['rate_limited', auth('problems.tooManyAttempts')],
  ]).get(String(refusal?.details?.field ?? refusal?.code))

  return (
    <form
      ref={form}
      className="max-w-sm space-y-4 p-4"
      onSubmit={(event) => {
        event.preventDefault()
        change.mutate(new FormData(event.currentTarget))
      }}
    >
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={useViewer().email} />
      <Field label={t('current')}>
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <Field label={auth('newPassword')} description={auth('passwordHint')}>
        <Input name="password" type="password" autoComplete="new-password" minLength={8} required />
      </Field>
      <ActionError action={{ errorMessage: ownWords ?? change.errorMessage }} />
      <div className="space-y-2">
        <Button type="submit" variant="primary" pending={change.isPending}>
          {t('submit')}
        </Button>
        <p className="text-muted text-xs">{t('effect')}</p>
      </div>
    </form>
  )
}
