import { useDraft } from '@/lib/client/use-draft'

export const DIFF_LAYOUTS = ['unified', 'split'] as const
export type DiffLayout = (typeof DIFF_LAYOUTS)[number]

export function useDiffLayout(): [DiffLayout, (layout: DiffLayout) => void] {
  return useDraft<DiffLayout>('diff-layout', 'unified')
}
