'use client'

import { Redo2, Undo2 } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactElement, useState } from 'react'
import { Revealed } from '@/components/markdown/revealed'
import { Button } from '@/components/ui/button'
import { Callout } from '@/components/ui/callout'
import { CopyBlock } from '@/components/ui/copy-button'
import { FormDialog } from '@/components/ui/form-dialog'
import { revertCommits } from '@/lib/client/actions'
import { useAction } from '@/lib/client/use-action'
import type { RequestOf } from '@/lib/contracts/operations'
import type { ExecutorBranch } from '@/lib/contracts/resources/result'

export function BranchFacts({ branch }: { branch: ExecutorBranch }): ReactElement {
  const t = useTranslations('receipt.branch')
  const { name, commit, subject, state, ref } = branch
  return (
    <>
      <p>
        <code className="text-[0.8125rem]">{name}</code>
      </p>
      <p className="text-muted text-xs/5">
        {t('lastCommit')} <code>{commit.slice(0, 7)}</code> <Revealed text={subject ?? ''} />
      </p>
      {state !== 'current' && (
        <Callout tone="warning">
          {t.rich(state, {
            ref: ref ?? commit.slice(0, 7),
            code: (text) => <code className="text-[0.8125rem]">{text}</code>,
          })}
        </Callout>
      )}
      <CopyBlock text={branch.merge_command} label={t('copyMerge')} />
    </>
  )
}

/** Adds a commit that takes the executor's commits back, or one that takes that commit back. */
export function RevertButton({
  runId,
  branch,
  redo,
}: {
  runId: string
  branch: ExecutorBranch
  redo: boolean
}): ReactElement {
  const t = useTranslations('receipt.revert')
  // Fixed at the press, so that a commit which arrives meanwhile is not taken back unseen.
  const [pending, setPending] = useState<RequestOf<'revertCommits'> | null>(null)
  const action = useAction(revertCommits, { onSuccess: () => setPending(null) })
  const words = (pending?.redo ?? redo) ? 'redo' : 'undo'
  const Icon = redo ? Redo2 : Undo2
  return (
    <div>
      <Button
        size="sm"
        onClick={() => {
          action.reset()
          setPending({ id: runId, seen_commit: branch.commit, redo })
        }}
      >
        <Icon aria-hidden />
        {t(`${words}.button`)}
      </Button>
      {pending && (
        <FormDialog
          title={t(`${words}.title`)}
          description={
            <span className="wrap-anywhere">{t(`${words}.description`, { branch: branch.name })}</span>
          }
          submitLabel={t('submit')}
          action={action}
          onSubmit={() => action.mutate(pending)}
          onClose={() => setPending(null)}
        />
      )}
    </div>
  )
}
