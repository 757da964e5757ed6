import { createCheckpoint } from '@/lib/services/tape/checkpoint'
import { withDatabase } from '../../database'
import { print } from '../../output'

export async function checkpoint(): Promise<void> {
  print({ json: true }, await withDatabase(createCheckpoint), '')
}
