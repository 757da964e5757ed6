/** All who approved an Act, in the order in which they did. */
export function approverNames(act: {
  approver: { name: string }
  other_approvers: readonly { name: string }[]
}): string[] {
  return [...act.other_approvers, act.approver].map(({ name }) => name)
}
