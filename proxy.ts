import { type NextRequest, NextResponse } from 'next/server'
import { contentSecurityPolicy, PAGE_HEADERS, PAGE_PATH_HEADER } from '@/lib/transport/page-headers'

export function proxy(request: NextRequest): NextResponse {
  const policy = contentSecurityPolicy(btoa(crypto.randomUUID()), process.env.NODE_ENV === 'development')

  // Next reads the nonce for its own scripts from the request's policy.
  const headers = new Headers(request.headers)
  headers.set('Content-Security-Policy', policy)
  headers.set(PAGE_PATH_HEADER, request.nextUrl.pathname + request.nextUrl.search)

  return NextResponse.next({
    request: { headers },
    headers: { ...PAGE_HEADERS, 'Content-Security-Policy': policy },
  })
}

export const config = { matcher: '/((?!_next/static/|icon\\.svg).*)' }
