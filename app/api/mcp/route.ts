import { serveMcp } from '@/lib/transport/http/mcp'

export { serveMcp as DELETE, serveMcp as GET, serveMcp as POST }
