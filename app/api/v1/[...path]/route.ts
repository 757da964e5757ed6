import { loadedApi } from '@/lib/transport/http/loaded-api'
import { serveApi } from '@/lib/transport/http/route'

loadedApi.serve = serveApi

export { serveApi as DELETE, serveApi as GET, serveApi as PATCH, serveApi as POST, serveApi as PUT }
