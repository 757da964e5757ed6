import { serveApi } from '@/lib/transport/http/route'

export { serveApi as DELETE, serveApi as GET, serveApi as PATCH, serveApi as POST, serveApi as PUT }
