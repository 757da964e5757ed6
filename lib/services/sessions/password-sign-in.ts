import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { ActgateError } from '@/lib/domain/errors'
import { ERROR_TEXT } from '@/lib/i18n/catalogs/errors'
import { localize } from '@/lib/i18n/translate'
import { oidcSettings } from '@/lib/infra/auth/oidc-settings'
import { OIDC_PROVIDER } from '@/lib/infra/auth/providers'
import { database, type Transaction } from '@/lib/infra/database/client'
import { readSetting, storeSetting } from '../settings'
import { type AdministrationCall, writeAdministration } from '../write-administration'

type SignIn = AnswerOf<'getSignIn'>

/** Passwords work again if single sign-on is taken out of the server's settings. */
export async function getSignIn(): Promise<SignIn> {
  const single_sign_on = oidcSettings() !== null
  return { password: !single_sign_on || (await readSetting(database(), 'password_sign_in')), single_sign_on }
}

export async function requirePasswordSignIn(): Promise<void> {
  if ((await getSignIn()).password) return
  throw new ActgateError('forbidden', localize(ERROR_TEXT, 'passwords.switchedOff'))
}

export function updateSignIn(
  call: AdministrationCall,
  { password }: InputOf<'updateSignIn'>,
): Promise<SignIn> {
  const answer = { password, single_sign_on: oidcSettings() !== null }
  return writeAdministration<SignIn>(call, async (tx) => {
    if (!password) await requireAnotherWayIn(tx, 'caller' in call ? call.caller.user.id : undefined)
    if (password === (await readSetting(tx, 'password_sign_in'))) return { unchanged: answer }
    await storeSetting(tx, 'password_sign_in', password)
    return { events: [{ event_type: 'password_sign_in_changed', details: { enabled: password } }], answer }
  })
}

/** Whoever switches passwords off must not lock themselves out. For the operator, any admin has to have a way in. */
async function requireAnotherWayIn(tx: Transaction, userId: string | undefined): Promise<void> {
  const where = { providerId: OIDC_PROVIDER, user: { id: userId, role: 'admin', removedAt: null } }
  if (oidcSettings() !== null && (await tx.account.count({ where })) > 0) return
  throw new ActgateError('invalid_transition', localize(ERROR_TEXT, 'passwords.needsSingleSignOn'))
}
