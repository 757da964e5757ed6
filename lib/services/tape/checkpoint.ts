import type { AnswerOf } from '@/lib/contracts/operations'
import { type Checkpoint, type SignedHead, signCheckpoint } from '@/lib/domain/tape/proof/checkpoint'
import { publicKeyText } from '@/lib/domain/tape/proof/public-key'
import { database } from '@/lib/infra/database/client'
import { signingKey } from '@/lib/infra/signing-key'

export async function getSigningKey(): Promise<AnswerOf<'getSigningKey'>> {
  return { algorithm: 'Ed25519', public_key: publicKeyText(signingKey()) }
}

/** The head of every tape, the administration tape first. */
export async function storedHeads(): Promise<SignedHead[]> {
  const select = { id: true, seq: true, headHash: true } as const
  const administration = await database().administrationTape.findMany({ select })
  const runs = await database().run.findMany({ where: { removedAt: null }, select, orderBy: { id: 'asc' } })
  return [...administration, ...runs].map((row) => ({ tape_id: row.id, seq: row.seq, hash: row.headHash }))
}

export async function createCheckpoint(): Promise<Checkpoint> {
  return signCheckpoint(await storedHeads(), signingKey(), new Date())
}
