export const REPLY_REPAIRS = [
  'header_missing',
  'header_wrong',
  'header_misplaced',
  'order_wrong',
  'progress_missing',
  'progress_stale',
  'plan_missing',
  'language_flagged',
] as const
export type ReplyRepair = (typeof REPLY_REPAIRS)[number]
