import { withoutBom } from '@/lib/contracts/fields'
import type { Act, Revision, RevisionSummary } from '@/lib/contracts/resources/plan'
import type { EarlierPlan } from '@/lib/domain/plan/revise'
import type { Transaction } from '@/lib/infra/database/client'
import type { Act as ActRow, PlanRevision } from '@/lib/infra/database/models'
import { sql } from '@/lib/infra/database/sql'
import { grantedPaths, otherApproversOf } from '../runs/record'

export async function loadRevision(
  reader: Transaction,
  runId: string,
  number: number,
): Promise<PlanRevision | null> {
  const row = number === 0 ? null : await sql.revisionByNumber(reader, runId, number)
  // A revision that an earlier version stored may start with a byte order mark.
  return row && { ...row, markdown: withoutBom(row.markdown) }
}

export function revisionSummary(row: Omit<PlanRevision, 'markdown'>): RevisionSummary {
  const gaps = JSON.parse(row.gaps) as RevisionSummary['gaps']
  return {
    revision: row.number,
    hash: row.hash,
    complete: row.complete,
    missing: gaps.map((gap) => gap.part),
    gaps,
    locations: JSON.parse(row.locations),
    files: JSON.parse(row.files),
    companions: JSON.parse(row.companions),
    guessed_files: JSON.parse(row.guessedFiles),
    amendment_reason: row.amendmentReason,
    follow_up: row.followUp,
    questions: JSON.parse(row.questions),
    edit_of: row.editOf,
    size: row.size,
    submitted_by: row.submittedBy,
    seq: row.seq,
    created_at: row.createdAt.toISOString(),
  }
}

export function revisionView(row: PlanRevision): Revision {
  return { ...revisionSummary(row), markdown: row.markdown }
}

export function earlierPlan(row: PlanRevision): EarlierPlan {
  return {
    markdown: row.markdown,
    files: JSON.parse(row.files),
    guessed: JSON.parse(row.guessedFiles),
    tasks: JSON.parse(row.taskNames),
  }
}

export function actView(row: ActRow): Act {
  return {
    id: row.id,
    revision: row.revision,
    revision_hash: row.revisionHash,
    ...grantedPaths(row),
    note: row.note,
    approver: { id: row.approverId, name: row.approverName, email: row.approverEmail },
    other_approvers: otherApproversOf(row),
    via: row.via as Act['via'],
    follow_ups: row.followUps,
    request: row.request,
    seq: row.seq,
    created_at: row.createdAt.toISOString(),
    expires_at: row.expiresAt.toISOString(),
    ended_at: row.endedAt?.toISOString() ?? null,
    end_reason: row.endReason as Act['end_reason'],
    delivered: row.deliveredAt !== null,
  }
}
