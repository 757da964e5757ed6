'use server'

import type { RequestOf } from '@/lib/contracts/operations'
import { type ActionResult, runAction } from '../action'

export async function confirmConnection(
  request: RequestOf<'confirmConnection'>,
  key?: string,
): ActionResult<'confirmConnection'> {
  return runAction('confirmConnection', request, key)
}
