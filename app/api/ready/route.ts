import { whyNotReady } from '@/lib/services/readiness'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  const headers = { 'Cache-Control': 'no-store' }
  const failure = await whyNotReady()
  if (!failure) return Response.json({ status: 'ready' }, { headers })
  return Response.json({ error: { code: failure.code, message: failure.message } }, { status: 503, headers })
}
