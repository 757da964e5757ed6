'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, useActionState } from 'react'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { Field, Input } from '@/components/ui/field'
import type { SignInAction } from '@/lib/contracts/sign-in'
import type { LinkPurpose } from '@/lib/domain/members/events'

interface LinkFormProps {
  action: SignInAction
  secret: string
  purpose: LinkPurpose
  /** Null when the holder gives the address. */
  fixedEmail: string | null
}

export function LinkForm({ action, secret, purpose, fixedEmail }: LinkFormProps): ReactElement {
  const t = useTranslations('auth')
  const [{ problem, email, name }, submit, pending] = useActionState(action, {})
  const isReset = purpose === 'password_reset'
  return (
    // The key lets the fields take the values that a refusal sends back.
    <form key={`${name} ${email}`} action={submit} className="flex flex-col gap-4">
      <input type="hidden" name="secret" value={secret} />
      {!isReset && (
        <Field label={t('name')} description={t('nameHint')}>
          <Input name="name" autoComplete="name" defaultValue={name} maxLength={100} autoFocus />
        </Field>
      )}
      <Field label={t('email')}>
        <Input
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={fixedEmail ?? email}
          readOnly={fixedEmail !== null}
          required
          className="read-only:bg-subtle read-only:text-muted"
        />
      </Field>
      <Field label={t(isReset ? 'newPassword' : 'password')} description={t('passwordHint')}>
        <Input
          name="password"
          type="password"
          autoComplete="new-password"
          minLength={8}
          required
          autoFocus={isReset}
        />
      </Field>
      {problem && !pending && <Callout tone="danger" role="alert" title={t(`problems.${problem}`)} />}
      <Button type="submit" variant="primary" size="lg" pending={pending} className="mt-1">
        {t(isReset ? 'setPassword' : 'createAccount')}
      </Button>
    </form>
  )
}
