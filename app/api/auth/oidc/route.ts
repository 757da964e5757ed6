export { serveSignOnStart as GET } from '@/lib/transport/http/single-sign-on'
