export const DIFF_LAYOUTS = ['unified', 'split'] as const
export type DiffLayout = (typeof DIFF_LAYOUTS)[number]
