export { findForbiddingRule } from '@/lib/domain/rules/forbid'
export { classifyCall } from '@/lib/domain/tool-calls/classify'
export { quoted } from '@/lib/domain/tool-calls/quoted'
export { reachOfCommand, reachOfText } from '../reach'
