import { headers } from 'next/headers'
import { notFound, redirect } from 'next/navigation'
import { cache } from 'react'
import type { AnswerOf, OperationName, RequestOf } from '@/lib/contracts/operations'
import { isActgateError } from '@/lib/domain/errors'
import { authenticateSession } from '@/lib/services/access/authenticate'
import type { Caller } from '@/lib/services/access/caller'
import { PAGE_PATH_HEADER } from './page-headers'
import { perform } from './perform'

/** The signed-in person. Anyone else is sent to sign in, and then back here. */
export const pageCaller = cache(async (): Promise<Caller> => {
  const requestHeaders = await headers()
  try {
    return await authenticateSession(requestHeaders)
  } catch (error) {
    if (!isActgateError(error) || error.code !== 'unauthorized') {
      throw error
    }
    const path = requestHeaders.get(PAGE_PATH_HEADER) ?? '/'
    redirect(path === '/' ? '/sign-in' : `/sign-in?next=${encodeURIComponent(path)}`)
  }
})

/** A page's first data, from the same service that its GET route calls. */
export async function readForPage<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
): Promise<AnswerOf<Name>> {
  const caller = await pageCaller()
  try {
    return await perform(name, { caller }, request)
  } catch (error) {
    if (isActgateError(error) && (error.code === 'not_found' || error.code === 'forbidden')) {
      notFound()
    }
    throw error
  }
}
