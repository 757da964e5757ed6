import { updateDefaultPolicy, updatePolicy } from '@/lib/client/actions'
import { type Action, type ActionOptions, useAction } from '@/lib/client/use-action'
import type { RequestOf } from '@/lib/contracts/operations'
import type { VersionedPolicy } from '@/lib/contracts/resources/policy'

type Change = RequestOf<'updateDefaultPolicy'>

export interface PolicyProps {
  /** Null for the default policy. */
  projectId: string | null
  current: VersionedPolicy
}

/** Changes a project's policy, or with null the default one. */
export function usePolicyChange(
  project: string | null,
  options: ActionOptions<Change, VersionedPolicy>,
): Action<Change, VersionedPolicy> {
  return useAction(
    (change: Change, key) =>
      project === null ? updateDefaultPolicy(change, key) : updatePolicy({ ...change, project }, key),
    { ...options, keyScope: `policy ${project}` },
  )
}
