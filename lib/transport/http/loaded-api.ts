import { shared } from '@/lib/infra/shared'

type ServeApi = (request: Request) => Promise<Response>

/** The API as Next has loaded it. The command calls this copy, since one of its own would take memory twice. */
export const loadedApi = shared('loaded-api', (): { serve: ServeApi | null } => ({ serve: null }))
