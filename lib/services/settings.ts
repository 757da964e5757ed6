// What an admin has set for the whole server. The environment's settings are in `lib/infra/settings.ts`.
import type { Overrides } from '@/lib/domain/policy-inheritance'
import type { Transaction } from '@/lib/infra/database/client'

export interface StoredSettings {
  default_policy: { version: number; overrides: Overrides; standingApproverIds: string[] }
  password_sign_in: boolean
}

const UNSET: StoredSettings = {
  default_policy: { version: 1, overrides: {}, standingApproverIds: [] },
  password_sign_in: true,
}

export async function readSetting<Name extends keyof StoredSettings>(
  reader: Transaction,
  name: Name,
): Promise<StoredSettings[Name]> {
  const row = await reader.setting.findUnique({ where: { name } })
  return row ? (JSON.parse(row.value) as StoredSettings[Name]) : UNSET[name]
}

export async function storeSetting<Name extends keyof StoredSettings>(
  tx: Transaction,
  name: Name,
  setting: StoredSettings[Name],
): Promise<void> {
  const value = JSON.stringify(setting)
  await tx.setting.upsert({ where: { name }, create: { name, value }, update: { value } })
}
