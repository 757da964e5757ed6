import type { AnswerOf, InputOf } from '@/lib/contracts/operations'
import { database } from '@/lib/infra/database/client'
import type { Call } from '../access/caller'

export async function getConnection(
  _call: Call,
  { token_hash: hash }: InputOf<'getConnection'>,
): Promise<AnswerOf<'getConnection'>> {
  const token = await database().token.findUnique({ where: { hash }, select: { lastUsedAt: true } })
  if (!token) return { status: 'open' }
  return { status: token.lastUsedAt ? 'connected' : 'confirmed' }
}
