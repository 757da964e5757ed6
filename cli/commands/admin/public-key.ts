import { getSigningKey } from '@/lib/services/tape/checkpoint'
import { type OutputOptions, print } from '../../output'

export async function publicKey(options: OutputOptions): Promise<void> {
  const key = await getSigningKey()
  print(options, key, key.public_key)
}
