export { findForbiddingRule } from '@/lib/domain/rules/forbid'
export { classifyCall } from '@/lib/domain/tool-calls/classify'
export { CALL_REASONS, quoted } from '@/lib/domain/tool-calls/reasons'
export { reachOfCommand, reachOfText } from '../reach'
