import type { Translation } from '@/lib/i18n/translation'
import type { changes as source } from '../../en/server/changes'

export const changes: Translation<typeof source> = {
  drift: {
    changed: '漂移：刚才的调用期间，以下未获许可的文件发生了改动：{paths}。请撤销你自己在其中所做的改动。',
    askForPaths: '如果确实需要这些改动，请改用 request_files 申请这些路径。',
    cannotAskFor: '任何 Act 都无法授权 {paths}。',
    consequence:
      '不要动别人的修改：这些文件里可能有别人的内容，未经查看不要整体 checkout 或 reset；如果改动不是你做的，请告知用户，由其在运行页面认领。漂移未关闭前，Act 无法完成。',
  },
  branch: {
    leftAlone:
      '分支 {branch} 没有移动：{causeAndCure}。提交已保存在 {ref}，下一个补丁会基于它应用。请告知用户，不要重发这个补丁。',
    causes: {
      checked_out: '有人检出了该分支，可用 `git merge --ff-only {ref}` 跟上',
      diverged: '有人在该分支上做了自己的提交，可用 `git merge {ref}` 合并',
      name_taken: '另一个分支（如 `actgate`）的名称与它冲突，需要有人重命名那个分支',
    },
    pending:
      '提交已记录，但 git 未能移动分支 {branch}。Actgate 会重试，原因见服务器日志。请告知用户，不要重发这个补丁。',
  },
  comments: {
    lead: '请处理审阅人对你的改动提出的意见。',
    removedLine: '{place}（你删除的一行）',
  },
}
