import type { Language, Localized } from '../language'

/**
 * `moved` and `current` mean that the branch holds the commit. Otherwise it was left alone, because a person has
 * it `checked_out`, has `diverged` from the run with commits of their own, or has another branch whose name
 * clashes with it (`name_taken`).
 */
export type BranchOutcome = 'moved' | 'current' | LeftAlone
type LeftAlone = 'checked_out' | 'diverged' | 'name_taken'

interface Words {
  leftAlone(branch: string, ref: string, causeAndCure: string): string
  causes: Record<LeftAlone, (ref: string) => string>
  pending(branch: string): string
}

const WORDS: Localized<Words> = {
  en: {
    leftAlone: (branch, ref, causeAndCure) =>
      `The branch ${branch} did not move: ${causeAndCure}. The commit is safe at ${ref}, and your next patch ` +
      'applies on top of it. Tell the user, and do not send this patch again.',
    causes: {
      checked_out: (ref) =>
        `a person has it checked out, and can catch up with \`git merge --ff-only ${ref}\``,
      diverged: (ref) =>
        `a person has put commits of their own on it, and can catch up with \`git merge ${ref}\``,
      name_taken: () =>
        'the name of another branch, such as `actgate`, clashes with it, and a person must rename that one',
    },
    pending: (branch) =>
      `The commit is recorded, but git could not move the branch ${branch}. Actgate will try again, and the ` +
      "server's log has the cause. Tell the user, and do not send this patch again.",
  },
  zh: {
    leftAlone: (branch, ref, causeAndCure) =>
      `分支 ${branch} 没有移动：${causeAndCure}。提交已保存在 ${ref}，下一个补丁会基于它应用。请告知用户，不要重发这个补丁。`,
    causes: {
      checked_out: (ref) => `有人检出了该分支，可用 \`git merge --ff-only ${ref}\` 跟上`,
      diverged: (ref) => `有人在该分支上做了自己的提交，可用 \`git merge ${ref}\` 合并`,
      name_taken: () => '另一个分支（如 `actgate`）的名称与它冲突，需要有人重命名那个分支',
    },
    pending: (branch) =>
      `提交已记录，但 git 未能移动分支 ${branch}。Actgate 会重试，原因见服务器日志。请告知用户，不要重发这个补丁。`,
  },
}

/** What to tell an agent whose commit is not on its branch. `result` is null when git failed. */
export function branchNotice(
  language: Language,
  branch: string,
  result: { outcome: BranchOutcome; ref: string } | null,
): string | null {
  const words = WORDS[language]
  if (result === null) return words.pending(branch)
  const { outcome, ref } = result
  if (outcome === 'moved' || outcome === 'current') return null
  return words.leftAlone(branch, ref, words.causes[outcome](ref))
}
