import { createToken } from '@/lib/services/tokens/create'
import { OPERATOR } from '@/lib/services/write-administration'
import { withDatabase } from '../../database'
import { type OutputOptions, print } from '../../output'

interface TokenAddOptions extends OutputOptions {
  user: string
  project?: string
  modes?: string[]
  name?: string
  expires?: string
}

export async function tokenAdd(options: TokenAddOptions): Promise<void> {
  const { user, project, modes, name, expires } = options
  const created = await withDatabase(() =>
    createToken(OPERATOR, { user, project, modes, name, expires_at: expires }),
  )
  print(options, created, created.token)
}
