import type { Role } from '@/lib/domain/roles'
import { addUser } from '@/lib/services/members/add'
import { OPERATOR } from '@/lib/services/write-administration'
import { withDatabase } from '../../database'
import { type OutputOptions, print } from '../../output'
import { readPassword } from '../../password'

interface UserAddOptions extends OutputOptions {
  role: Role
  name?: string
}

export async function userAdd(email: string, options: UserAddOptions): Promise<void> {
  const { role, name } = options
  const password = await readPassword()
  const member = await withDatabase(() => addUser(OPERATOR, { email, role, name, password }))
  print(options, member, `Added ${member.email} as ${member.role}.`)
}
