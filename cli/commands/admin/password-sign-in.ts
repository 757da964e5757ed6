import { updateSignIn } from '@/lib/services/sessions/password-sign-in'
import { OPERATOR } from '@/lib/services/write-administration'
import { withDatabase } from '../../database'
import { type OutputOptions, print } from '../../output'

export async function passwordSignIn(state: 'on' | 'off', options: OutputOptions): Promise<void> {
  const { password } = await withDatabase(() => updateSignIn(OPERATOR, { password: state === 'on' }))
  const reset = 'To give a member a password, run `actgate admin user reset-password`.'
  print(options, { password }, password ? `Password sign-in is on. ${reset}` : 'Password sign-in is off.')
}
