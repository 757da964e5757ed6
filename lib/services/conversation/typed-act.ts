import { typedActNeedsNewRevision } from '@/lib/domain/phase/state'
import { may } from '@/lib/domain/roles'
import { isRecordedRefusal } from '@/lib/domain/tape/refusal'
import { NOTICE_TEXT } from '@/lib/i18n/catalogs/notices'
import { localize, translator } from '@/lib/i18n/translate'
import { isAgent } from '../access/caller'
import { loadApprovals } from '../approvals/record'
import { actRefusal, approvableRevision, approve } from '../reviews/approve'
import { loadAct, type RunRecord, runUrl } from '../runs/record'
import type { RunDraft, RunWrite } from '../runs/verb'

/** What a message does to its run, and what is said back. */
export interface Reaction {
  run: RunRecord
  events: RunDraft[]
  notice: string | null
  noticeCode: string | null
}

/** The message is recorded either way, so a refusal here is a notice and not an error. */
export async function typedAct(write: RunWrite, revision: number | null): Promise<Reaction> {
  try {
    return await approveTyped(write, revision)
  } catch (error) {
    if (!isRecordedRefusal(error)) {
      throw error
    }
    return { run: write.run, events: [error.event], notice: error.message, noticeCode: error.code }
  }
}

async function approveTyped(write: RunWrite, revision: number | null): Promise<Reaction> {
  const { tx, run, caller } = write
  const t = translator(NOTICE_TEXT, run.project.policy.language)
  const approval = { revision: revision ?? run.revision, note: null, files: null, except: null }
  await approvableRevision(write, approval)

  const mayApprove = may(caller.user.role, 'review') && (!isAgent(caller) || caller.token?.terminalAct)
  if (!mayApprove) {
    throw actRefusal(
      write,
      revision,
      'forbidden',
      localize(NOTICE_TEXT, 'approveInBrowser', { url: runUrl(run.id) }),
    )
  }
  if (revision === null && !isAgent(caller)) {
    throw actRefusal(
      write,
      revision,
      'stale_revision',
      localize(NOTICE_TEXT, 'revisionRequired', { newest: run.revision }),
    )
  }
  if (typedActNeedsNewRevision(run, (await loadAct(tx, run.lastActId))?.revision)) {
    throw actRefusal(write, revision, 'stale_revision', localize(NOTICE_TEXT, 'needsNewRevision'))
  }
  // The dashboard approves through the Act route, with the paths that it shows. It sends "Act" as a message only when it is
  // out of date and believes that no Act is possible, so a browser's typed Act is refused.
  if (caller.token === null) {
    throw actRefusal(write, revision, 'stale_revision', localize(NOTICE_TEXT, 'actOnPage'))
  }

  // A typed "Act" names no paths, so it reuses the paths of this person's earlier approval and cannot widen them.
  const earlier = (await loadApprovals(tx, run)).approvals.find(
    ({ approver }) => approver.id === caller.user.id,
  )
  const approved = await approve(write, { ...approval, ...earlier })
  return {
    run: approved.run,
    events: approved.events,
    notice: approved.madeAct
      ? t('approved', { revision: run.revision })
      : t('moreApprovalsNeeded', { url: runUrl(run.id) }),
    noticeCode: approved.madeAct ? 'approved' : 'approval_given',
  }
}
