'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useActionState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Input } from '@/components/ui/field'
import type { SignInAction } from '@/lib/contracts/sign-in'

export function FirstAdminForm({ action, secret }: { action: SignInAction; secret: string }): ReactElement {
  const t = useTranslations('auth')
  const [{ problem, email, name }, submit, pending] = useActionState(action, {})
  return (
    // The key lets the fields take the values that a refusal sends back.
    <form key={`${name} ${email}`} action={submit} className="flex flex-col gap-4">
      <input type="hidden" name="secret" value={secret} />
      <Field label={t('name')} description={t('firstAdmin.nameHint')}>
        <Input name="name" autoComplete="name" defaultValue={name} maxLength={100} autoFocus />
      </Field>
      <Field label={t('email')}>
        <Input name="email" type="email" autoComplete="username" defaultValue={email} required />
      </Field>
      <Field label={t('password')} description={t('firstAdmin.passwordHint')}>
        <Input name="password" type="password" autoComplete="new-password" minLength={8} required />
      </Field>
      {problem && !pending && <Callout tone="danger" role="alert" title={t(`problems.${problem}`)} />}
      <Button type="submit" variant="primary" size="lg" pending={pending} className="mt-1">
        {t('firstAdmin.submit')}
      </Button>
    </form>
  )
}
