export { classifyCall } from '@/lib/domain/tool-calls/classify'
