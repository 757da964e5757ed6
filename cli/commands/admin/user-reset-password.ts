import { resetPassword } from '@/lib/services/members/password'
import { OPERATOR } from '@/lib/services/write-administration'
import { withDatabase } from '../../database'
import { type OutputOptions, print } from '../../output'
import { readPassword } from '../../password'

export async function userResetPassword(email: string, options: OutputOptions): Promise<void> {
  const password = await readPassword()
  const member = await withDatabase(() => resetPassword(OPERATOR, { email, password }))
  print(options, member, `Set the password of ${member.email}, and signed them out everywhere.`)
}
